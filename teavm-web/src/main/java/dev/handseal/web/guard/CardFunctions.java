package dev.handseal.web.guard;

import dev.handseal.BadInputException;
import dev.handseal.account.Account;
import dev.handseal.async.Task;
import dev.handseal.card.Admission;
import dev.handseal.card.Attestation;
import dev.handseal.card.AttestationGate;
import dev.handseal.card.Card;
import dev.handseal.card.Carding;
import dev.handseal.card.Changes;
import dev.handseal.card.Pins;
import dev.handseal.card.ProviderTrust;
import dev.handseal.card.Update;
import dev.handseal.card.VerifiedCard;
import dev.handseal.guard.Catalog;
import dev.handseal.guard.Gate;
import dev.handseal.guard.Revisions;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.HexSigner;
import dev.handseal.key.KeyText;
import dev.handseal.key.Registry;
import dev.handseal.manifest.KeysFile;
import dev.handseal.manifest.Manifest;
import dev.handseal.tool.Definition;
import dev.handseal.web.host.WebHost;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.JsJson;
import dev.handseal.web.js.Value;
import java.util.ArrayList;
import java.util.List;
import org.teavm.jso.JSObject;

/** The exports for cards, pins and updates. Pins go in and come out as a pin file's JSON. */
public final class CardFunctions {
  private final WebHost host;
  private final double now = Options.systemTime();

  public CardFunctions(WebHost host) {
    this.host = host;
  }

  public Task<Value> call(String name, JSObject arguments) {
    JSObject first = Js.at(arguments, 0);
    JSObject second = Js.at(arguments, 1);
    Task<JsonObject> result =
        switch (name) {
          case "signCard" -> signCard(first);
          case "verifyCard" -> verify(first).map(VerifiedCard.Verdict::json);
          case "diffCards" -> Task.of(Changes.diff(card(first), card(second)));
          case "diffManifests" -> Task.of(manifest(second).since(manifest(first)).json());
          case "checkCard" -> checkCard(first, second);
          case "approveCard" -> approve(first, second);
          case "revokeCard" -> revoke(JsJson.string("the tool's name", first), second);
          case "signUpdate" -> signUpdate(first);
          default -> verifyUpdate(first, second, Js.at(arguments, 2));
        };
    return result.map(Value::of);
  }

  /** Runs one of a guard's own methods. */
  static Task<Value> call(String name, Gate gate, Account account, JSObject argument) {
    return name.equals("acceptChange")
        ? Revisions.accept(gate, account, JsJson.string("the change's id", argument))
            .map(found -> new Value(Js.of(found)))
        : (name.equals("cards") ? new Catalog(gate).cards(account) : Revisions.list(gate, account))
            .map(Value::of);
  }

  private Task<JsonObject> signCard(JSObject given) {
    Members request =
        JsJson.options(
            "signCard's request",
            given,
            "privateKey publicKey provider version tags latency examples failureModes"
                + " requiredScopes attestation",
            "tool");
    Members details =
        new Members("a card", request.json().without("privateKey").without("publicKey"));
    Definition tool = new Definition(new ToolSource(Js.get(given, "tool"), false).json());
    return Carding.sign(host, tool, details, signer(request, request.text("publicKey")), now)
        .map(signed -> signed.card().json());
  }

  private Task<JsonObject> checkCard(JSObject card, JSObject given) {
    Members options =
        JsJson.options(
            "checkCard's options",
            given,
            "providers allowUnknownProviders attestation containerDigests",
            "pins registry verifiers");
    List<JsonValue> providers =
        options.has("providers") ? options.array("providers").items() : new ArrayList<>();
    ProviderTrust trust =
        new ProviderTrust(
            host,
            provider -> Task.of(ProviderTrust.among(host, providers, provider)),
            options.flag("allowUnknownProviders", !options.has("providers")));
    Admission admission = new Admission(trust, gate(options, Js.get(given, "verifiers")));
    Pins pins = pins(given);
    JSObject registry = Js.get(given, "registry");
    return verify(card)
        .then(
            verdict ->
                Js.isMissing(registry)
                    ? admission.judge(verdict, pins, null, now)
                    : Registry.verify(host, JsJson.document(registry, KeysFile.limits()))
                        .then(keys -> admission.judge(verdict, pins, keys, now)))
        .map(Admission.Ruling::json);
  }

  /**
   * A verifier of the consumer's must say {@code 'trusted'}: a true that meant "valid" will not do.
   */
  private AttestationGate gate(Members options, JSObject verifiers) {
    AttestationGate gate =
        new AttestationGate(options.has("attestation") ? options.text("attestation") : "none");
    if (options.has("containerDigests")) {
      gate =
          gate.with(
              "container-digest",
              Attestation.containerDigest(host, options.texts("containerDigests")));
    }
    JSObject types = Js.keys(Js.copy(verifiers));
    for (int i = 0; i < Js.length(types); i++) {
      String type = Js.text(Js.at(types, i));
      gate =
          gate.with(
              type,
              claim ->
                  Bridge.call(Js.get(verifiers, type), verifiers, describe(claim), Js.undefined())
                      .map(
                          answer ->
                              Js.same(answer.js, Js.of("trusted"))
                                  ? Attestation.Finding.TRUSTED
                                  : Attestation.Finding.INVALID));
    }
    return gate;
  }

  private static JSObject describe(Attestation claim) {
    return JsJson.write(
        JsonObject.builder()
            .text("type", claim.type())
            .text("payload", claim.payload())
            .text("reference", claim.reference())
            .text("subject", claim.subject())
            .build());
  }

  private Task<JsonObject> approve(JSObject card, JSObject given) {
    boolean reinstate =
        JsJson.options("approveCard's options", given, "reinstate", "pins")
            .flag("reinstate", false);
    Pins pins = pins(given);
    return verify(card)
        .map(VerifiedCard.Verdict::orThrow)
        .map(good -> (reinstate ? pins.reinstate(good, now) : pins.approve(good, now)).json());
  }

  private Task<JsonObject> revoke(String tool, JSObject given) {
    String reason =
        JsJson.options("revokeCard's options", given, "reason", "pins").optionalText("reason");
    return Task.of(pins(given).revoke(tool, reason, now).json());
  }

  private Task<JsonObject> signUpdate(JSObject given) {
    Members request =
        JsJson.options(
            "signUpdate's request", given, "before after reason securityImpact privateKey", "");
    Card before = new Card(host, request.json().get("before"));
    HexSigner signer = signer(request, new Members("the card", before.json()).text("publicKey"));
    return Update.sign(
            host,
            before,
            new Card(host, request.json().get("after")),
            request.text("reason"),
            request.text("securityImpact"),
            signer,
            now)
        .then(
            update ->
                signer
                    .key()
                    .verify(update)
                    .then(
                        own ->
                            own
                                ? Task.of(update)
                                : Task.failed(
                                    new BadInputException(
                                        "the private key did not sign the earlier card"))));
  }

  private Task<JsonObject> verifyUpdate(JSObject given, JSObject pinned, JSObject offered) {
    JsonValue update = JsJson.document(given, JsonLimits.ofSize("the update", 1));
    Card before = card(pinned);
    return Js.isMissing(offered)
        ? Update.verify(host, update, before, null)
        : verify(offered).then(after -> Update.verify(host, update, before, after.orThrow()));
  }

  private HexSigner signer(Members request, String publicKey) {
    return new HexSigner(
        host, host.signer(KeyText.privateKey(request.text("privateKey"))), publicKey);
  }

  private Task<VerifiedCard.Verdict> verify(JSObject card) {
    return VerifiedCard.verify(host, card(card));
  }

  private Card card(JSObject card) {
    return new Card(host, JsJson.document(card, Card.limits()));
  }

  private Manifest manifest(JSObject manifest) {
    return new Manifest(host, JsJson.document(manifest, Manifest.limits()));
  }

  private Pins pins(JSObject options) {
    JSObject pins = Js.get(options, "pins");
    return Js.isMissing(pins)
        ? Pins.none(host)
        : new Pins(host, JsJson.document(pins, JsonLimits.document()));
  }
}
