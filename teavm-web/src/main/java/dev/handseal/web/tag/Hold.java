package dev.handseal.web.tag;

import dev.handseal.async.Task;
import dev.handseal.decision.Reason;
import dev.handseal.guard.Outcome;
import dev.handseal.web.guard.ModelContexts;
import dev.handseal.web.guard.WebGuard;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.Value;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** An agent's submit that is held while the guard decides, and replayed if it is allowed. */
final class Hold {
  /** The second argument of the call. */
  final JSObject context = Js.object();

  /** The promise that answers the agent. */
  JSObject answer = Js.undefined();

  private final FormDoor door;
  private final JSObject form;
  private final JSObject submitter;
  private final FormState checked;
  private final JSObject controller = ModelContexts.controller();
  private final Task<Value> response = new Task<>();
  private @Nullable String amountField;
  private boolean responds;
  private boolean resubmitted;
  private boolean superseded;
  private boolean replayed;

  Hold(FormDoor door, JSObject form, JSObject submitter) {
    this.door = door;
    this.form = form;
    this.submitter = submitter;
    this.checked = new FormState(form, false);
    Js.set(context, "signal", Js.get(controller, "signal"));
  }

  /** The handler of a form's tool. It spends nothing unless it is this hold that was allowed. */
  static Task<Value> run(@Nullable Hold hold, JSObject call, WebGuard guard) {
    if (guard.observes()) {
      return Task.of(Value.nothing());
    }
    if (hold == null || !Js.same(Js.get(call, "signal"), Js.get(hold.context, "signal"))) {
      return dropped(call, "a form's tool runs only when an agent submits the form");
    }
    // From a microtask, the browser would ignore the submit.
    return guard.host.pause(0).then(later -> hold.replay(call));
  }

  void cancel() {
    ModelContexts.abort(controller, Js.undefined());
  }

  /** Gives way to a newer call to the same form. */
  void supersede() {
    superseded = true;
    cancel();
  }

  boolean superseded() {
    return superseded;
  }

  boolean replayed() {
    return replayed;
  }

  /** Says which field is the amount, and returns it. */
  @Nullable String measuring(@Nullable String field) {
    amountField = field;
    return field;
  }

  /** Runs a submit by the app's handler, which may check something first and then submit anew. */
  void resubmit(Runnable submit) {
    // A polyfill submits a second agent's call in just this way, and that one must be decided.
    if (!resubmitted && stillStands() && !FormDoor.formsArePolyfilled()) {
      resubmitted = true;
      letThrough(submit);
    } else {
      submit.run();
    }
  }

  private boolean stillStands() {
    return !Js.isTrue(Js.get(Js.get(controller, "signal"), "aborted")) && checked.stillHolds();
  }

  private Task<Value> replay(JSObject call) {
    if (stillStands()) {
      String amount = amount();
      // Heard after the app's handlers, which may have worked the amount out only now.
      JSObject lastLook =
          Js.callback(
              event -> {
                if (!Js.isTrue(Js.get(event, "defaultPrevented")) && !amount.equals(amount())) {
                  stop(event);
                  Js.call(Js.get(event, "respondWith"), event, answer, event);
                  replayed = false;
                }
              });
      JSObject root = FormTool.rootOf(form);
      Js.listen(root, "submit", lastLook);
      letThrough(() -> requestSubmit(form, usable(form, submitter)));
      Js.unlisten(root, "submit", lastLook);
    }
    if (!replayed) {
      return dropped(call, "the form's values changed after they were checked");
    }
    return responds ? response : Task.of(Value.nothing());
  }

  private String amount() {
    return amountField == null
        ? ""
        : valueOf(FormDoor.valuesOf(form, usable(form, submitter)), amountField);
  }

  private void letThrough(Runnable submit) {
    door.replayed = form;
    door.onReplay = Js.callback(this::onReplay);
    try {
      submit.run();
    } finally {
      door.replayed = Js.undefined();
    }
  }

  private void onReplay(JSObject event) {
    if (Js.isTrue(Js.get(event, "agentInvoked"))) {
      replayed = true;
      // The app's answer has yet to be cleaned, so the agent is promised the guard's.
      divert(
          event,
          answer,
          Js.callback(
              given -> {
                responds = true;
                Bridge.await(given).forward(response);
              }));
    } else {
      // The call was cancelled, and this would count as the visitor's own submit.
      stop(event);
    }
  }

  private static Task<Value> dropped(JSObject call, String why) {
    Js.call(Js.get(call, "release"), call, call, call);
    return Task.of(
        Value.of(
            new Outcome.Refused(
                    Reason.CANCELLED,
                    why,
                    "Nothing was sent. Call again if the visitor still wants it.",
                    null,
                    null)
                .json()));
  }

  @JSBody(
      params = {"form", "submitter"},
      script = "HTMLFormElement.prototype.requestSubmit.call(form, submitter);")
  private static native void requestSubmit(JSObject form, JSObject submitter);

  @JSBody(
      params = {"form", "submitter"},
      script = "return submitter && submitter.form === form ? submitter : null;")
  private static native JSObject usable(JSObject form, JSObject submitter);

  @JSBody(
      params = {"data", "field"},
      script = "return data.getAll(field).join();")
  private static native String valueOf(JSObject data, String field);

  @JSBody(
      params = {"event", "answer", "keep"},
      script =
          "var respondWith = event.respondWith;"
              + "event.respondWith = function(given) { respondWith.call(event, answer); keep(given); };")
  private static native void divert(JSObject event, JSObject answer, JSObject keep);

  @JSBody(params = "event", script = "event.preventDefault(); event.stopImmediatePropagation();")
  private static native void stop(JSObject event);
}
