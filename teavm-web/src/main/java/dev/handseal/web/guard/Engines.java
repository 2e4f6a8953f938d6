package dev.handseal.web.guard;

import dev.handseal.async.Task;
import dev.handseal.manifest.Standing;
import dev.handseal.web.host.WebHost;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.Value;
import org.teavm.classlib.PlatformDetector;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** Makes the guard that {@code guard()} returns, on the engine that its options name. */
public final class Engines {
  private Engines() {}

  /** Returns the name of the engine that runs this code. */
  static String current() {
    return PlatformDetector.isWebAssemblyGC() ? "wasm" : "js";
  }

  /** A guard on WebAssembly returns at once too, and its calls wait in order for the engine. */
  public static JSObject guard(WebHost host, JSObject given) {
    Options options = new Options(host, given, false);
    if (!options.wantsOtherEngine) {
      return new WebGuard(options).api();
    }
    JSObject kept = Js.copy(given);
    Task<Value> real =
        host.parts
            .wasm()
            .map(exports -> new Value(Js.call(Js.get(exports.js, "guard"), exports.js, kept, kept)))
            .recover(
                barred -> {
                  warnOfFallback();
                  return new Value(new WebGuard(new Options(host, kept, false)).api());
                });
    // This one decides nothing. It has the methods' names, and throws what they throw at once.
    options.manifest = () -> Task.of(Standing.off());
    return relay(new WebGuard(options).api(), Bridge.promise(real));
  }

  /** Both engines give the same results, so a page is never left unguarded for lack of one. */
  public static void warnOfFallback() {
    Js.warn("the WebAssembly engine did not start, so the JavaScript engine runs");
  }

  @JSBody(
      params = {"api", "real"},
      script =
          "[api, api.receipts].forEach(function(owner) {"
              + "  Object.keys(owner).forEach(function(name) {"
              + "    var local = owner[name];"
              + "    if (local.call) owner[name] = function(a, b, c) {"
              + "      var now = /^(on|setOnConfirm)$/.test(name);"
              + "      if (now) local(a, b);"
              + "      var later = real.then(function(g) { return (owner === api ? g : g.receipts)[name](a, b, c); });"
              + "      return !now ? later : name === 'on' ? function() { later.then(function(stop) { stop(); }); } : undefined;"
              + "    };"
              + "  });"
              + "});"
              + "return api;")
  private static native JSObject relay(JSObject api, JSObject real);
}
