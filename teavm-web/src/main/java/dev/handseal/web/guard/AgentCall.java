package dev.handseal.web.guard;

import dev.handseal.async.Task;
import dev.handseal.guard.Caller;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.JsJson;
import dev.handseal.web.js.Value;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** The two arguments of one call, and the session in which it was made. */
final class AgentCall implements Caller {
  /** The second argument, which has the call's {@code signal} where there is one. */
  final JSObject context;

  final JSObject input;
  private final boolean isForm;
  private final JSObject signal;
  private final JSObject continuation = continuation();
  final Session session;
  private @Nullable Task<Boolean> cancellation;

  AgentCall(Session session, JSObject input, JSObject context, boolean isForm) {
    this.isForm = isForm;
    this.session = session;
    this.input = input;
    this.context = context;
    this.signal = ModelContexts.signal(context);
  }

  @Override
  public JsonValue input(JsonLimits limits) {
    return copy(input, limits);
  }

  static JsonValue copy(JSObject input, JsonLimits limits) {
    return Js.isUndefined(input) ? JsonObject.empty() : JsJson.read(input, limits);
  }

  /**
   * Calls the handler as a continuation of the agent's call, whatever the guard has waited for
   * since. Otherwise Chromium would not know whose navigation it is, and never answer the agent.
   */
  Task<Value> run(JSObject handler, JSObject self, JSObject given, JSObject second) {
    return isForm
        ? Bridge.call(handler, self, given, second)
        : Bridge.await(resume(continuation, handler, self, given, second));
  }

  @JSBody(
      script =
          "var c = {}; c.done = new Promise(function(go) { c.go = go; }).then(function(f) { return f(); }); return c;")
  private static native JSObject continuation();

  @JSBody(
      params = {"c", "f", "self", "a", "b"},
      script = "c.go(function() { return f.call(self, a, b); }); return c.done;")
  private static native JSObject resume(
      JSObject c, JSObject f, JSObject self, JSObject a, JSObject b);

  @Override
  public boolean canPresentTicket() {
    return !isForm;
  }

  @Override
  public boolean cancelled() {
    return session.ended() || Js.isTrue(Js.get(signal, "aborted"));
  }

  @Override
  public Task<Boolean> cancellation() {
    if (cancelled()) {
      return Task.done();
    }
    if (cancellation != null) {
      return cancellation;
    }
    Task<Boolean> task = new Task<>();
    cancellation = task;
    session.watch(task);
    if (!Js.isMissing(signal)) {
      JSObject listener = Js.callback(event -> task.resolve(true));
      Js.listen(signal, "abort", listener);
      task.always(() -> Js.unlisten(signal, "abort", listener));
    }
    return task;
  }

  /** Lets go of the session and the signal, which may long outlive the call. */
  void finish() {
    if (cancellation != null) {
      cancellation.resolve(true);
    }
  }
}
