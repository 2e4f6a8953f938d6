package dev.handseal.web.tag;

import dev.handseal.guard.GuardedTool;
import dev.handseal.web.guard.WebTool;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** What cannot wait for a part to load: catching an agent's submit, and holding it. */
final class FormDoor {
  /** Weak references to the closed shadow roots, which no walk would find. */
  final JSObject closedRoots = Js.keys(Js.object());

  /** While an allowed submit is replayed: the function that is given its event. */
  JSObject onReplay = Js.undefined();

  JSObject replayed = Js.undefined();

  private final Doors doors;
  private final JSObject listener = Js.callback(this::onSubmit);

  FormDoor(Doors doors) {
    this.doors = doors;
  }

  void adopt(JSObject window) {
    Js.capture(window, "submit", listener);
    // A submit event does not leave its shadow root.
    doors.wrap(
        Js.get(Js.get(window, "Element"), "prototype"),
        "attachShadow",
        (original, self, arguments) -> {
          JSObject root = Doors.apply(original, self, arguments);
          Js.capture(root, "submit", listener);
          keepIfClosed(closedRoots, root);
          return root;
        });
  }

  /** Returns the root and the open shadow roots below it, and listens to each. */
  JSObject roots(JSObject root) {
    return walk(root, listener);
  }

  /**
   * Returns whether this is a polyfill registering a form as a tool. That call only fills the form
   * in, so it passes, and the submit that follows is held as a native one is.
   */
  boolean isPolyfilledForm(JSObject tool) {
    if (!hasFormShape(tool) || !formsArePolyfilled()) {
      return false;
    }
    return describesForm(tool, roots(Js.global("document")));
  }

  private void onSubmit(JSObject event) {
    JSObject form = Js.get(event, "target");
    JSObject name = attribute(form, "toolname");
    if (Js.isMissing(name) || !doors.isOurs(windowOf(form))) {
      return;
    }
    if (!Js.isTrue(Js.get(event, "agentInvoked"))
        && !Js.same(Js.get(event, "currentTarget"), form)) {
      // Some polyfills mark the event only after the window has seen it.
      captureOnce(form, listener);
    } else if (Js.same(replayed, form)) {
      replayed = Js.undefined();
      Js.call(onReplay, event, event, event);
    } else if (Js.isTrue(Js.get(event, "agentInvoked")) && !isUnderWay(Js.text(name))) {
      hold(event, form);
    }
  }

  /** Returns whether a guard has already let this call in, as a polyfill's registered tool. */
  private boolean isUnderWay(String name) {
    GuardedTool tool = doors.guard.gate.find(name);
    return tool != null
        && formsArePolyfilled()
        && tool.code() instanceof WebTool code
        && code.isRunning();
  }

  private void hold(JSObject event, JSObject form) {
    JSObject submitter = Js.get(event, "submitter");
    boolean held = !doors.guard.observes();
    JSObject values = held ? Js.undefined() : valuesOf(form, submitter);
    JSObject answer =
        Bridge.promise(
            doors.guard.host.parts.page(
                () -> doors.census().forms.submit(form, submitter, values)));
    if (held) {
      stop(event, answer);
    }
  }

  /** A control's name can hide any of its form's own members, so forms are read through these. */
  @JSBody(
      params = {"element", "name"},
      script = "return Element.prototype.getAttribute.call(element, name);")
  static native JSObject attribute(JSObject element, String name);

  @JSBody(
      params = "form",
      script = "return Reflect.get(Node.prototype, 'ownerDocument', form).defaultView;")
  static native JSObject windowOf(JSObject form);

  @JSBody(
      params = {"form", "submitter"},
      script = "return new FormData(form, submitter);")
  static native JSObject valuesOf(JSObject form, JSObject submitter);

  @JSBody(
      params = {"form", "f"},
      script =
          "EventTarget.prototype.addEventListener.call(form, 'submit', f, {capture: true, once: true});")
  private static native void captureOnce(JSObject form, JSObject f);

  @JSBody(
      params = {"event", "answer"},
      script =
          "event.preventDefault(); event.stopImmediatePropagation(); event.respondWith(answer);")
  private static native void stop(JSObject event, JSObject answer);

  @JSBody(
      params = {"kept", "root"},
      script = "if (root.mode === 'closed') kept.push(new WeakRef(root));")
  private static native void keepIfClosed(JSObject kept, JSObject root);

  @JSBody(
      params = {"root", "f"},
      script =
          "for (var roots = [root], i = 0; i < roots.length; i++) {"
              + "  if (i) roots[i].addEventListener('submit', f, true);"
              + "  for (var all = roots[i].querySelectorAll('*'), k = 0; k < all.length; k++)"
              + "    if (all[k].shadowRoot && all[k].shadowRoot.host) roots.push(all[k].shadowRoot);"
              + "}"
              + "return roots;")
  private static native JSObject walk(JSObject root, JSObject f);

  @JSBody(
      script =
          "var f = globalThis.SubmitEvent && SubmitEvent.prototype.respondWith;"
              + "return !!f && !/\\[native code]/.test(f);")
  static native boolean formsArePolyfilled();

  @JSBody(
      params = "tool",
      script =
          "return !!tool && Object.keys(tool).join() === 'name,title,description,inputSchema,execute';")
  private static native boolean hasFormShape(JSObject tool);

  @JSBody(
      params = {"tool", "roots"},
      script =
          "return roots.some(function(root) {"
              + "  return Array.from(root.querySelectorAll('form[toolname]')).some(function(form) {"
              + "    return ['name', 'title', 'description'].every(function(key) {"
              + "      return (Element.prototype.getAttribute.call(form, 'tool' + key) || '') === tool[key]; }); }); });")
  private static native boolean describesForm(JSObject tool, JSObject roots);
}
