package dev.handseal.web;

import dev.handseal.output.Spotlight;
import dev.handseal.web.guard.CardFunctions;
import dev.handseal.web.guard.Cleaning;
import dev.handseal.web.guard.Engines;
import dev.handseal.web.guard.Functions;
import dev.handseal.web.guard.Holding;
import dev.handseal.web.guard.Messages;
import dev.handseal.web.guard.ModelContexts;
import dev.handseal.web.guard.Vouching;
import dev.handseal.web.host.WebHost;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.JsJson;
import dev.handseal.web.tag.Tag;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;

/** The program's entries: everything that the package {@code handseal} exports. */
public final class Exports {
  private static @Nullable WebHost installed;

  private Exports() {}

  /** Sets the exports on {@code api}. The loader loads a part that lies beside the bundle. */
  @JSExport
  public static void install(JSObject api, JSObject loader) {
    WebHost host = new WebHost(loader);
    installed = host;
    Bridge.define(api, "guard", (self, options, b, c) -> Engines.guard(host, options));
    Bridge.define(
        api, "canonicalJson", (self, value, b, c) -> Js.of(JsJson.read(value).canonical()));
    Bridge.define(api, "isWebMcpSupported", (self, a, b, c) -> Js.of(ModelContexts.isPresent()));
    Bridge.define(api, "sanitize", (self, value, options, c) -> Cleaning.sanitize(value, options));
    Bridge.define(
        api,
        "spotlight",
        (self, value, b, c) -> Js.of(Spotlight.text(host, JsJson.readAsSent(value))));
    Bridge.defineAll(
        api,
        "verifyChain verifyGrant verifyManifest diffAgainstManifest manifestEntry signManifest generateKeyPair",
        (name, a, b, c) ->
            Bridge.awaitAll(a, b, c)
                .then(all -> host.parts.audit(() -> new Functions(host).call(name, all.js))));
    Bridge.defineAll(
        api,
        "signCard verifyCard diffCards diffManifests checkCard approveCard revokeCard signUpdate verifyUpdate",
        (name, a, b, c) ->
            host.cards(
                () ->
                    Bridge.awaitAll(a, b, c)
                        .then(all -> new CardFunctions(host).call(name, all.js))));
    Bridge.defineAll(
        api,
        "signApproval signKeyStatement verifyReceipt",
        (name, a, b, c) ->
            host.chain(
                () -> Bridge.await(a).then(first -> Vouching.call(host, name, first.js, b))));
    Bridge.defineAll(
        api,
        "outbox inbox",
        (name, options, b, c) -> host.parts.messages(() -> new Messages(host).call(name, options)));
    Bridge.defineAll(
        api,
        "delegate prove",
        (name, request, b, c) -> host.chain(() -> new Holding(host).call(name, request)));
  }

  /** Guards the page as the script tag's attributes say. It follows {@link #install}. */
  @JSExport
  public static void startTag(JSObject api, JSObject script) {
    Tag.start(Objects.requireNonNull(installed), api, script);
  }

  /** WebAssembly's way into the body of a function that {@link Js#function} made. */
  @JSExport
  public static JSObject enter(Js.Body body, JSObject self, JSObject a, JSObject b, JSObject c) {
    return body.run(self, a, b, c);
  }
}
