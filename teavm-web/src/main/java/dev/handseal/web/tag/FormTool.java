package dev.handseal.web.tag;

import dev.handseal.async.Task;
import dev.handseal.guard.GuardedTool;
import dev.handseal.web.guard.ModelContexts;
import dev.handseal.web.guard.ToolSource;
import dev.handseal.web.guard.WebGuard;
import dev.handseal.web.guard.WebTool;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.JsJson;
import dev.handseal.web.js.Value;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** One declarative form: its tool, its latest held submit, and its values before an agent came. */
final class FormTool {
  final JSObject element;
  final String name;

  private final Doors doors;
  private final WebGuard guard;
  private final String salt;
  private final JSObject listening = ModelContexts.controller();
  private @Nullable GuardedTool tool;
  private String definition = "";
  private @Nullable Hold hold;

  private final VisitorValues visitors;

  /** The latest event by which a control changed. */
  private JSObject change = Js.undefined();

  FormTool(Doors doors, JSObject element) {
    this.doors = doors;
    this.guard = doors.guard;
    this.salt = guard.host.randomId();
    this.element = element;
    this.name = Js.text(FormDoor.attribute(element, "toolname"));
    visitors = new VisitorValues(guard.host, element, isActive(element));
    JSObject window = FormDoor.windowOf(element);
    listen(rootOf(element), "input", this::onChange);
    listen(rootOf(element), "change", this::onChange);
    listen(rootOf(element), "reset", this::onReset);
    listen(rootOf(element), "submit", event -> visitors.readLater());
    // The browser tells the model context, and the polyfills tell the window.
    listen(window, "toolactivated", this::onActivated);
    listen(ModelContexts.of(window), "toolactivated", this::onActivated);
    listen(ModelContexts.of(window), "toolcancel", this::onCancel);
  }

  boolean isPresent() {
    return isConnected(element) && name.equals(Js.text(FormDoor.attribute(element, "toolname")));
  }

  void retire() {
    ModelContexts.abort(listening, Js.undefined());
    if (hold != null) {
      hold.cancel();
    }
    // A withdrawn form stays on the guard's list, so that the manifest's verdict names it.
    if (tool != null && !tool.withdrawn()) {
      guard.gate.remove(tool);
    }
  }

  /** Returns the guard's tool for the form as it now stands. */
  GuardedTool refresh() {
    JSObject read = new FormReading(element).tool();
    String text = JsJson.read(read).canonical();
    if (tool == null || !text.equals(definition)) {
      Bridge.defineAsync(
          read, "execute", (self, input, context, c) -> Hold.run(hold, context, guard));
      ToolSource source = new ToolSource(read, true);
      WebTool code = new WebTool(guard, source, true);
      tool = guard.read(source, code);
      definition = text;
      code.withdrawal.always(() -> withdraw(element));
      guard.gate.replace(tool);
      guard.remember(source);
    }
    return tool;
  }

  Task<Value> submit(JSObject submitter, JSObject observedValues) {
    if (hold != null) {
      hold.supersede();
    }
    visitors.onAgent();
    Hold mine = new Hold(doors.formDoor, element, submitter);
    hold = mine;
    FormReading reading = new FormReading(element);
    JSObject values = guard.observes() ? observedValues : FormDoor.valuesOf(element, submitter);
    Task<Value> answer = new Task<>();
    mine.answer = Bridge.promise(answer);
    // The promise that the first event was given reports a failure; this one need not as well.
    Bridge.await(mine.answer);
    Task.start(
            () -> {
              GuardedTool current = refresh();
              // The manifest may be what names the amount.
              return guard
                  .gate
                  .verdict()
                  .then(
                      known ->
                          guard.call(
                              name,
                              current,
                              reading.input(
                                  values,
                                  mine.measuring(current.policy().amountField()),
                                  this::mask),
                              mine.context));
            })
        .then(
            result -> finish(mine, Task.of(result)), failure -> finish(mine, Task.failed(failure)))
        .forward(answer);
    return answer;
  }

  /** Stands for a password: it binds an approval, and its hash in a receipt gives nothing away. */
  private String mask(String password) {
    return password.isEmpty()
        ? ""
        : "(hidden " + guard.host.sha256(salt + password).substring(0, 16) + ")";
  }

  private Task<Value> finish(Hold ended, Task<Value> result) {
    if (guard.observes()) {
      return Task.of(Value.nothing());
    }
    // A second call cancels this one as it fills the form, and supersedes it in the same task.
    return (ended.replayed() ? Task.done() : guard.host.pause(1))
        .then(
            waited -> {
              if (ended.superseded()) {
                // The browser would take this call's answer for the newer call's.
                return new Task<>();
              }
              hold = null;
              if (ended.replayed()) {
                visitors.accept();
              } else {
                visitors.restore();
              }
              return result;
            });
  }

  private void onReset(JSObject event) {
    if (Js.same(Js.get(event, "target"), element)) {
      visitors.onReset();
    }
  }

  private void onChange(JSObject event) {
    JSObject control = Js.get(event, "target");
    if (Js.same(Js.get(control, "form"), element)) {
      change = event;
      if (Js.text(Js.get(event, "type")).equals("input")) {
        visitors.onChange(control);
        if (hold != null) {
          hold.cancel();
        }
      }
    }
  }

  /**
   * Lets a script's {@code submit()} or {@code requestSubmit()} go on, unless an agent caused it.
   */
  void onScriptSubmit(boolean firesEvent, Runnable submit) {
    if (guard.observes()) {
      submit.run();
    } else if (Js.toNumber(Js.get(change, "eventPhase")) > 0) {
      // The form submits on change, and whose change this is shows only when the task is over.
      boolean ours = visitors.isRestoring();
      guard.host.pause(0).map(later -> ours || visitors.isFilled() || run(submit));
    } else if (hold != null && hold.replayed()) {
      hold.resubmit(submit);
    } else if (firesEvent || !visitors.isFilled()) {
      submit.run();
    }
  }

  private static boolean run(Runnable action) {
    action.run();
    return true;
  }

  /** Without toolautosubmit, a call fills the form and waits for the visitor's click. */
  private void onActivated(JSObject event) {
    if (isAbout(event) && Js.isMissing(FormDoor.attribute(element, "toolautosubmit"))) {
      visitors.onAgent();
      if (hold != null) {
        hold.supersede();
      }
    }
  }

  private void onCancel(JSObject event) {
    if (isAbout(event) && hold != null) {
      hold.cancel();
    } else if (isAbout(event)) {
      visitors.accept();
    }
  }

  private boolean isAbout(JSObject event) {
    return name.equals(Js.text(Js.get(event, "toolName")));
  }

  private void listen(JSObject target, String type, Js.Callback callback) {
    if (Js.isFunction(Js.get(target, "addEventListener"))) {
      listenUntil(target, type, Js.callback(callback), listening);
    }
  }

  @JSBody(
      params = {"target", "type", "f", "controller"},
      script = "target.addEventListener(type, f, {capture: true, signal: controller.signal});")
  private static native void listenUntil(
      JSObject target, String type, JSObject f, JSObject controller);

  @JSBody(params = "form", script = "return Node.prototype.getRootNode.call(form);")
  static native JSObject rootOf(JSObject form);

  @JSBody(params = "form", script = "return Reflect.get(Node.prototype, 'isConnected', form);")
  private static native boolean isConnected(JSObject form);

  @JSBody(
      params = "form",
      script =
          "try { return Element.prototype.matches.call(form, ':tool-form-active'); } catch (unknown) { return false; }")
  private static native boolean isActive(JSObject form);

  @JSBody(params = "form", script = "Element.prototype.removeAttribute.call(form, 'toolname');")
  private static native void withdraw(JSObject form);
}
