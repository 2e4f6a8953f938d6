package dev.handseal.web.guard;

import dev.handseal.BadInputException;
import dev.handseal.Table;
import dev.handseal.async.Task;
import dev.handseal.envelope.Body;
import dev.handseal.envelope.Envelope;
import dev.handseal.envelope.Reception;
import dev.handseal.envelope.RefusedMessage;
import dev.handseal.envelope.Sealing;
import dev.handseal.envelope.SenderKey;
import dev.handseal.envelope.Signatory;
import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.Members;
import dev.handseal.key.KeyText;
import dev.handseal.key.SigningKey;
import dev.handseal.ledger.Clock;
import dev.handseal.port.Ciphers;
import dev.handseal.web.host.WebCiphers;
import dev.handseal.web.host.WebHost;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.JsJson;
import dev.handseal.web.js.Value;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** The exports {@code outbox} and {@code inbox}. */
public final class Messages {
  private final WebHost host;
  private final Ciphers ciphers;

  public Messages(WebHost host) {
    this.host = host;
    this.ciphers = new WebCiphers(host.parts);
  }

  public Task<Value> call(String name, JSObject options) {
    JSObject api = Js.object();
    if (name.equals("outbox")) {
      outbox(api, options);
    } else {
      inbox(api, options);
    }
    return Value.task(api);
  }

  private void outbox(JSObject api, JSObject given) {
    Members options =
        JsJson.options("outbox's options", given, "name privateKey secret keyId", "now");
    if (options.has("privateKey") == options.has("secret")) {
      throw options.wrong("privateKey", "given, or else secret");
    }
    String sender = options.text("name");
    String privateKey =
        options.has("secret") ? null : KeyText.privateKey(options.text("privateKey"));
    SigningKey key =
        new SigningKey(
            options.has("keyId") ? options.text("keyId") : sender,
            privateKey == null
                ? ciphers.hmacSigner(SenderKey.secret(options.text("secret")))
                : host.signer(privateKey));
    String algorithm = privateKey == null ? SenderKey.HS256 : Envelope.algorithmOf(privateKey);
    Clock clock = Options.clock(Options.function(options, given, "now"));
    Bridge.defineAsync(
        api,
        "sign",
        (self, message, b, c) ->
            draft(sender, message, clock.now())
                .then(draft -> draft.sign(key, algorithm))
                .map(signed -> new Value(Js.of(JsonString.ascii(signed)))));
  }

  private Task<Envelope> draft(String sender, JSObject given, double now) {
    // An undefined key must not mean that the message goes out unsealed.
    if (Js.isMissing(Js.get(given, "sealFor")) && names(given, "sealFor")) {
      throw new BadInputException("sealFor must be an X25519 public key, or be left out");
    }
    Members message =
        JsJson.options(
            "the message",
            given,
            "recipient content intent capability correlationId ttlMs sealFor",
            "");
    JsonObject said = message.json().without("recipient").without("ttlMs").without("sealFor");
    Body body =
        Body.read(
            new Members(
                "the message",
                said.has("intent") ? said : said.with("intent", new JsonString("TASK"))));
    String recipient = message.text("recipient");
    return (message.has("sealFor")
            ? Sealing.seal(host, ciphers, body, message.text("sealFor"))
            : Task.of(body))
        .map(
            sent ->
                Envelope.draft(
                    host,
                    sender,
                    recipient,
                    sent,
                    now,
                    message.whole("ttlMs", Envelope.DEFAULT_TTL_MS)));
  }

  private void inbox(JSObject api, JSObject given) {
    Members options =
        JsJson.options(
            "inbox's options", given, "name senders sealingKey storage unaddressed", "now");
    Members named = options.object("senders");
    Table<Signatory> senders = new Table<>();
    for (int i = 0; i < named.json().size(); i++) {
      String name = named.json().name(i);
      senders.put(
          name,
          named.json().value(i) instanceof JsonObject
              ? SenderKey.ofSecret(ciphers, named.object(name).only("secret").text("secret"))
              : SenderKey.of(host, named.text(name)));
    }
    Reception reception =
        new Reception(
            host,
            ciphers,
            Options.store(host, Options.database(options)),
            Options.clock(Options.function(options, given, "now")),
            options.text("name"),
            senders::get,
            options.has("sealingKey")
                ? ciphers.agreeing(Sealing.key(options.text("sealingKey")))
                : null,
            options.flag("unaddressed", false));
    Bridge.defineAsync(api, "open", (self, envelope, b, c) -> open(reception, envelope));
  }

  private static Task<Value> open(Reception reception, JSObject envelope) {
    return reception
        .open(
            Js.isString(envelope) ? Js.text(envelope) : JsJson.read(envelope).toString(),
            message -> {})
        .then(
            message -> Task.of(message.json().with("ok", JsonLiteral.TRUE)),
            failure ->
                failure instanceof RefusedMessage refused
                    ? Task.of(
                        JsonObject.builder()
                            .flag("ok", false)
                            .text("reason", refused.reason())
                            .text("detail", refused.getMessage())
                            .build())
                    : Task.failed(failure))
        .map(Value::of);
  }

  @JSBody(
      params = {"owner", "name"},
      script = "return name in Object(owner);")
  private static native boolean names(JSObject owner, String name);
}
