package dev.handseal.web;

import dev.handseal.BadInputException;
import dev.handseal.web.js.Js;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** What the guard needs to know of WebMCP's objects. */
final class ModelContexts {
  private ModelContexts() {}

  /** Returns the page's model context, or {@code undefined}. */
  static JSObject current() {
    JSObject standard = Js.get(Js.global("document"), "modelContext");
    return Js.isMissing(standard) ? Js.get(Js.global("navigator"), "modelContext") : standard;
  }

  static boolean isPresent() {
    return Js.isFunction(Js.get(current(), "registerTool"));
  }

  /** Returns the {@code signal} of an options object, which may be missing. */
  static JSObject signal(JSObject options) {
    JSObject signal = Js.get(options, "signal");
    if (!Js.isMissing(signal) && !Js.isFunction(Js.get(signal, "addEventListener"))) {
      throw new BadInputException("signal must be an AbortSignal");
    }
    return signal;
  }

  /** Returns the object, on the context's prototype chain, that has {@code registerTool}. */
  @JSBody(
      params = "context",
      script =
          "while (!Object.prototype.hasOwnProperty.call(context, 'registerTool'))"
              + "  context = Object.getPrototypeOf(context);"
              + "return context;")
  static native JSObject owner(JSObject context);

  /** Marks an {@code execute} as a guard's, in a way that another copy of this script can see. */
  @JSBody(params = "execute", script = "execute[Symbol['for']('handseal.guarded')] = true;")
  static native void markGuarded(JSObject execute);

  @JSBody(
      params = "execute",
      script = "return !!execute && execute[Symbol['for']('handseal.guarded')] === true;")
  static native boolean isGuarded(JSObject execute);

  @JSBody(script = "return new AbortController();")
  static native JSObject controller();

  @JSBody(
      params = {"controller", "reason"},
      script = "controller.abort(reason);")
  static native void abort(JSObject controller, JSObject reason);
}
