package dev.handseal.web.guard;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.decision.Reason;
import dev.handseal.grant.Token;
import dev.handseal.grant.VerifiedChain;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.KeyText;
import dev.handseal.key.SigningKey;
import dev.handseal.key.VerifyingKey;
import dev.handseal.manifest.Entry;
import dev.handseal.manifest.Manifest;
import dev.handseal.manifest.VerifiedManifest;
import dev.handseal.receipt.ChainVerifier;
import dev.handseal.receipt.Log;
import dev.handseal.tool.Definition;
import dev.handseal.web.host.WebCiphers;
import dev.handseal.web.host.WebHost;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.JsJson;
import dev.handseal.web.js.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSObject;

/** The exports that need no guard: verifiers, and what a deploy script signs with. */
public final class Functions {
  private final WebHost host;

  public Functions(WebHost host) {
    this.host = host;
  }

  public Task<Value> call(String name, JSObject arguments) {
    JSObject first = Js.at(arguments, 0);
    JSObject second = Js.at(arguments, 1);
    return switch (name) {
      case "verifyChain" -> verifyChain(first, second, Js.at(arguments, 2));
      case "verifyGrant" -> verifyGrant(first, key(second));
      case "verifyManifest" -> verifyManifest(first, second);
      case "diffAgainstManifest" -> diff(first, second);
      case "manifestEntry" -> manifestEntry(first);
      case "signManifest" -> signManifest(first);
      default -> generateKeyPair(first);
    };
  }

  private Task<Value> verifyChain(JSObject receipts, JSObject publicKey, JSObject options) {
    VerifyingKey key = key(publicKey);
    boolean everySignature =
        JsJson.options("verifyChain's options", options, "everySignature", "checkpoint from")
            .flag("everySignature", false);
    return Bridge.awaitAll(Js.get(options, "from"), Js.get(options, "checkpoint"), Js.undefined())
        .then(
            given ->
                (Js.isString(receipts) ? JsJson.parseInTurns(host, receipts) : Value.task(receipts))
                    .map(
                        value ->
                            log(value.js)
                                .from(checkpoint(Js.at(given.js, 0)))
                                .reaching(checkpoint(Js.at(given.js, 1)))))
        .then(log -> ChainVerifier.verify(host, log, key, everySignature))
        .map(verdict -> Value.of(verdict.json()));
  }

  private static @Nullable JsonValue checkpoint(JSObject value) {
    return Js.isMissing(value) ? null : JsJson.document(value, JsonLimits.document());
  }

  /** A long array is copied one receipt at a time, between the verifier's pauses. */
  private static Log log(JSObject value) {
    JSObject listed = Js.isArray(value) ? value : Js.get(value, "receipts");
    if (!Js.isArray(listed)) {
      return Log.of(JsJson.read(value));
    }
    Log log = new Log(() -> new Items(listed));
    if (Js.isArray(value)) {
      return log;
    }
    JSObject rest = Js.copy(value);
    Js.set(rest, "receipts", Js.undefined());
    return log.exportedWith(JsJson.read(rest));
  }

  private static final class Items implements Iterator<JsonValue> {
    private final JSObject array;
    private int next;

    Items(JSObject array) {
      this.array = array;
    }

    @Override
    public boolean hasNext() {
      return next < Js.length(array);
    }

    @Override
    public JsonValue next() {
      return JsJson.read(Js.at(array, next++));
    }
  }

  private Task<Value> verifyGrant(JSObject grant, VerifyingKey key) {
    JsonValue token = JsJson.document(grant, JsonLimits.ofSize("a grant", 1));
    return Task.start(() -> VerifiedChain.verifyRoot(host, new Token(host, token), key))
        .then(
            chain -> Task.of(JsonObject.builder().flag("ok", true)),
            failure ->
                failure instanceof BadInputException
                    ? Task.of(
                        JsonObject.builder()
                            .flag("ok", false)
                            .text("reason", Reason.GRANT_INVALID_SIGNATURE.code())
                            .text("detail", failure.getMessage()))
                    : Task.failed(failure))
        .map(verdict -> Value.of(verdict.build()));
  }

  private Task<Value> verifyManifest(JSObject manifest, JSObject publicKey) {
    return VerifiedManifest.verify(
            host,
            JsJson.document(manifest, Manifest.limits()),
            key(publicKey),
            Options.systemTime())
        .map(verdict -> Value.of(verdict.json()));
  }

  private Task<Value> diff(JSObject tools, JSObject manifest) {
    if (!Js.isArray(tools)) {
      throw new BadInputException("the tools must be an array");
    }
    Definition.checkCount(Js.length(tools));
    List<Definition> live = new ArrayList<>();
    for (int i = 0; i < Js.length(tools); i++) {
      live.add(definition(Js.at(tools, i)));
    }
    JsonValue listed = JsJson.document(manifest, Manifest.limits());
    return Task.of(Value.of(new Manifest(host, listed).diff(live).json()));
  }

  private Task<Value> manifestEntry(JSObject tool) {
    return Task.of(Value.of(Entry.of(host, definition(tool))));
  }

  private Task<Value> signManifest(JSObject value) {
    Members request =
        JsJson.options(
            "signManifest's request", value, "origin entries privateKey keyId ttlMs", "");
    SigningKey key =
        new SigningKey(
            request.text("keyId"), host.signer(KeyText.privateKey(request.text("privateKey"))));
    return Manifest.sign(
            host,
            key,
            request.text("origin"),
            request.array("entries"),
            null,
            Options.systemTime(),
            request.whole("ttlMs", 0))
        .map(Value::of);
  }

  private Task<Value> generateKeyPair(JSObject options) {
    String algorithm =
        Options.choice(
            JsJson.options("generateKeyPair's options", options, "algorithm", ""),
            "algorithm",
            "Ed25519 ML-DSA-65 ML-DSA-87 X25519");
    return "X25519".equals(algorithm)
        ? WebCiphers.generate()
        : host.keys.generate(algorithm == null ? KeyText.ED25519 : algorithm, true);
  }

  private static Definition definition(JSObject tool) {
    return new Definition(new ToolSource(tool, false).json());
  }

  private VerifyingKey key(JSObject publicKey) {
    return new VerifyingKey(host, JsJson.string("the public key", publicKey));
  }
}
