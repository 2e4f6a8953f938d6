package dev.handseal.web;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.guard.Gate;
import dev.handseal.guard.GuardedTool;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.Thrown;
import dev.handseal.web.js.Value;
import org.teavm.jso.JSObject;

/** One call of {@code registerTool}: it gives the tool to the guard, and a stand-in to WebMCP. */
final class Registration {
  private final WebGuard guard;
  private final JSObject context;
  private final JSObject registerTool;
  private final JSObject options;

  /**
   * Prepares to register with a model context.
   *
   * @param registerTool the context's method, or {@code undefined} in a page without WebMCP
   */
  Registration(WebGuard guard, JSObject context, JSObject registerTool, JSObject options) {
    this.guard = guard;
    this.context = context;
    this.registerTool = registerTool;
    this.options = options;
  }

  /** Registers a tool for an app that called WebMCP itself, and must see WebMCP's own errors. */
  Task<Value> intercept(JSObject tool) {
    if (ModelContexts.isGuarded(Js.get(tool, "execute"))
        || Js.isTrue(Js.get(Js.get(options, "signal"), "aborted"))) {
      return Bridge.call(registerTool, context, tool, options);
    }
    try {
      return register(tool, true);
    } catch (BadInputException refused) {
      return refuse(tool, refused);
    }
  }

  /** Lets WebMCP object first, to a copy that can do nothing and is then taken back. */
  private Task<Value> refuse(JSObject tool, BadInputException refused) {
    JSObject inert = Js.isObject(tool) ? new ToolSource(tool, false).members : Js.undefined();
    if (Js.isFunction(Js.get(inert, "execute"))) {
      Js.set(inert, "execute", Js.callback(input -> {}));
    }
    JSObject controller = ModelContexts.controller();
    return offer(inert, controller)
        .then(
            accepted -> {
              ModelContexts.abort(controller, Js.undefined());
              return Task.failed(refused);
            });
  }

  Task<Value> register(JSObject tool, boolean intercepted) {
    Gate gate = guard.gate;
    ToolSource source = new ToolSource(tool, intercepted);
    WebTool code = new WebTool(guard, source);
    GuardedTool guarded = new GuardedTool(guard.host, source.json(), code, intercepted);
    JSObject signal = ModelContexts.signal(options);
    if (Js.isTrue(Js.get(signal, "aborted"))) {
      return Task.failed(new Thrown(Js.get(signal, "reason")));
    }
    // Whether a second tool of one name is an error is for the app's WebMCP to say.
    boolean contested = intercepted && gate.isTaken(guarded.name());
    if (!contested) {
      gate.register(guarded);
    }
    boolean offered = Js.isFunction(registerTool) && !guarded.withdrawn();
    JSObject controller = offered ? ModelContexts.controller() : Js.undefined();
    if (!Js.isMissing(signal)) {
      Js.listen(
          signal,
          "abort",
          Js.callback(
              event -> {
                gate.remove(guarded);
                if (offered) {
                  ModelContexts.abort(controller, Js.get(signal, "reason"));
                }
              }));
    }
    if (!offered) {
      return Task.of(Value.nothing());
    }
    return offer(standIn(source, guarded), controller)
        .then(
            accepted -> {
              if (contested && !Js.isTrue(Js.get(signal, "aborted"))) {
                gate.replace(guarded);
              }
              // Not sooner: aborting a registration that is under way would fail the app's call.
              code.withdrawal.always(() -> ModelContexts.abort(controller, Js.undefined()));
              return Task.of(accepted);
            },
            failure -> {
              gate.remove(guarded);
              return Task.failed(failure);
            });
  }

  private JSObject standIn(ToolSource source, GuardedTool guarded) {
    JSObject standIn = Js.copy(source.members);
    Bridge.defineAsync(
        standIn,
        "execute",
        (self, input, callContext, c) -> guard.call(guarded.name(), guarded, input, callContext));
    ModelContexts.markGuarded(Js.get(standIn, "execute"));
    return standIn;
  }

  /** Registers under a signal of the guard's own, since aborting it is the only way to withdraw. */
  private Task<Value> offer(JSObject tool, JSObject controller) {
    JSObject own = Js.copy(options);
    Js.set(own, "exposedTo", Js.get(options, "exposedTo"));
    Js.set(own, "signal", Js.get(controller, "signal"));
    return Bridge.call(registerTool, context, tool, own);
  }
}
