package dev.handseal.web.tag;

import dev.handseal.Table;
import dev.handseal.async.Task;
import dev.handseal.web.guard.ModelContexts;
import dev.handseal.web.guard.Registration;
import dev.handseal.web.guard.WebGuard;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.Value;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/**
 * Finds each {@code registerTool} in a window and its frames, now or later, and stands before it.
 */
final class Doors {
  /** A wrapper of a method, which is given the method that it replaced. */
  @FunctionalInterface
  interface Wrapper {
    JSObject run(JSObject original, JSObject self, JSObject arguments);
  }

  private static final double CENSUS_DELAY_MS = 30;

  /** No event says that a navigation came to nothing, so the page is taken to stay after this. */
  private static final double LEAVING_MS = 10_000;

  final WebGuard guard;
  final PanelDoor panel;
  final FormDoor formDoor;

  /** The names of the tools that have passed a guard on their way in. */
  final Table<Boolean> guarded = new Table<>();

  private final JSObject page;
  private final JSObject seen = newWeakSet();
  private final JSObject onToolChange = Js.callback(event -> planCensus());
  private @Nullable Census census;
  private boolean censusPlanned;
  private int navigations;

  /** The tool whose registration is under way. A polyfill may hand it down to a second door. */
  private String passing = "";

  Doors(WebGuard guard, JSObject page, PanelDoor panel) {
    this.guard = guard;
    this.page = page;
    this.panel = panel;
    this.formDoor = new FormDoor(this);
    Js.listen(
        Js.global("window"),
        "beforeunload",
        Js.callback(
            event -> {
              navigations++;
              guard.host.pause(LEAVING_MS).always(() -> navigations--);
            }));
  }

  /** Guards a window, unless it is another origin's or has a guard of its own. */
  void adopt(JSObject window) {
    if (!isOurs(window) || !isNew(seen, Js.get(window, "document"))) {
      return;
    }
    // A polyfill defines modelContext and registers in the same breath, too soon for any observer.
    Wrapper defined =
        (original, self, arguments) -> {
          JSObject result = apply(original, self, arguments);
          if (isModelContext(Js.at(arguments, 1))) {
            patch(Js.get(Js.at(arguments, 2), "value"));
            patchAll(window);
          }
          return result;
        };
    wrap(Js.get(window, "Object"), "defineProperty", defined);
    wrap(Js.get(window, "Reflect"), "defineProperty", defined);
    // Chromium may kill the tab if modelContext is read on a frame's first, empty document just as
    // its page commits.
    if (isBlankFrame(window)) {
      patchPrototype(window);
    } else {
      patchAll(window);
    }
    formDoor.adopt(window);

    // A new frame keeps its first window when it loads a same-origin page, and so this patch.
    JSObject document = Js.get(window, "document");
    JSObject frames = Js.callback(event -> adoptFrames(window));
    observe(document, frames);
    Js.capture(document, "load", frames);
    Js.listen(
        document,
        "DOMContentLoaded",
        Js.callback(
            event -> {
              patchAll(window);
              formDoor.roots(document);
            }));
    Js.listen(
        window, "pagehide", Js.callback(event -> guard.host.pause(0).always(() -> adopt(window))));
    adoptFrames(window);
  }

  private void adoptFrames(JSObject window) {
    for (int i = 0; i < Js.length(window); i++) {
      adopt(Js.at(window, i));
    }
  }

  boolean isOurs(JSObject window) {
    return isReachable(window)
        && (Js.isMissing(ModelContexts.pageGuard(window))
            || Js.same(ModelContexts.pageGuard(window), page));
  }

  private void patchPrototype(JSObject window) {
    patch(Js.get(Js.get(window, "ModelContext"), "prototype"));
  }

  private void patchAll(JSObject window) {
    patchPrototype(window);
    JSObject context = ModelContexts.of(window);
    patch(context);
    if (Js.isFunction(Js.get(context, "addEventListener"))) {
      Js.listen(context, "toolchange", onToolChange);
    }
    planCensus();
  }

  private void patch(JSObject context) {
    if (Js.isFunction(Js.get(context, "registerTool"))) {
      wrap(ModelContexts.owner(context), "registerTool", this::registerTool);
    }
  }

  private JSObject registerTool(JSObject original, JSObject context, JSObject arguments) {
    JSObject tool = Js.at(arguments, 0);
    String name = Js.text(Js.get(tool, "name"));
    if (name.equals(passing) || formDoor.isPolyfilledForm(tool)) {
      return apply(original, context, arguments);
    }
    String outer = passing;
    passing = name;
    guarded.put(name, true);
    try {
      return new Registration(guard, context, original, Js.at(arguments, 1)).intercept(tool);
    } finally {
      passing = outer;
    }
  }

  /** Replaces a method, once. */
  void wrap(JSObject owner, String name, Wrapper wrapper) {
    JSObject original = Js.get(owner, name);
    if (Js.isFunction(original) && isNew(seen, original)) {
      JSObject replacement =
          spreading(Js.function((self, arguments, b, c) -> wrapper.run(original, self, arguments)));
      isNew(seen, replacement);
      replace(owner, name, replacement);
    }
  }

  /** Looks for forms and escaped tools, but loads the code for them only where there are any. */
  private void planCensus() {
    if (censusPlanned) {
      return;
    }
    censusPlanned = true;
    formDoor.roots(Js.global("document"));
    guard
        .host
        .pause(CENSUS_DELAY_MS)
        .then(
            waited -> {
              censusPlanned = false;
              return census != null || navigations > 0
                  ? Task.of(true)
                  : tools().map(this::hasStranger);
            })
        .then(
            needed ->
                needed ? guard.host.parts.page(() -> census().take()) : Task.of(Value.nothing()))
        .listen(done -> {}, failure -> guard.gate.warn("" + failure.getMessage()));
  }

  /**
   * Gives the tools that WebMCP lists, once the page is not being left. Chromium crashes if it is
   * asked as the page enters the history cache, and {@code pagehide} comes too late to prevent it.
   */
  Task<Value> tools() {
    return navigations > 0
        ? guard.host.pause(LEAVING_MS).then(waited -> tools())
        : ModelContexts.tools(ModelContexts.current());
  }

  private boolean hasStranger(Value tools) {
    for (int i = 0; i < Js.length(tools.js); i++) {
      if (!guarded.has(Js.text(Js.get(Js.at(tools.js, i), "name")))) {
        return true;
      }
    }
    return false;
  }

  /** For code in the part {@code page} only. */
  Census census() {
    if (census == null) {
      census = new Census(this);
    }
    return census;
  }

  /** Another origin's window shows no prototype, and asking for it throws nothing. */
  @JSBody(params = "w", script = "return !!w && Object.getPrototypeOf(w) !== null;")
  static native boolean isReachable(JSObject w);

  @JSBody(
      params = {"f", "self", "args"},
      script = "return f.apply(self, args);")
  static native JSObject apply(JSObject f, JSObject self, JSObject args);

  @JSBody(params = "f", script = "return function() { return f.call(this, arguments); };")
  private static native JSObject spreading(JSObject f);

  @JSBody(
      params = {"owner", "name", "f"},
      script = "try { owner[name] = f; } catch (frozen) {}")
  private static native void replace(JSObject owner, String name, JSObject f);

  @JSBody(params = "key", script = "return key === 'modelContext';")
  private static native boolean isModelContext(JSObject key);

  @JSBody(params = "w", script = "return w !== self && w.document.URL === 'about:blank';")
  private static native boolean isBlankFrame(JSObject w);

  @JSBody(script = "return new WeakSet();")
  private static native JSObject newWeakSet();

  @JSBody(
      params = {"set", "item"},
      script = "return !set.has(item) && !!set.add(item);")
  private static native boolean isNew(JSObject set, JSObject item);

  @JSBody(
      params = {"root", "f"},
      script = "new MutationObserver(f).observe(root, {childList: true, subtree: true});")
  private static native void observe(JSObject root, JSObject f);
}
