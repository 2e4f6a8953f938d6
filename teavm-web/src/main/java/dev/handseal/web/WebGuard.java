package dev.handseal.web;

import static dev.handseal.web.js.Bridge.define;
import static dev.handseal.web.js.Bridge.defineAll;

import dev.handseal.BadInputException;
import dev.handseal.account.Account;
import dev.handseal.async.Task;
import dev.handseal.guard.Gate;
import dev.handseal.guard.GuardedTool;
import dev.handseal.guard.Outcome;
import dev.handseal.web.host.WebHost;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.JsJson;
import dev.handseal.web.js.Value;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** The object that {@code guard()} returns. */
final class WebGuard {
  final WebHost host;
  final Gate gate;

  private final Options options;
  private final Listeners listeners = new Listeners();
  private Session session;
  private JSObject onConfirm;

  WebGuard(Options options) {
    this.options = options;
    host = options.host;
    onConfirm = options.onConfirm;
    session = open(options.account);
    gate = new Gate(options.setting, listeners, options.manifest);
  }

  JSObject api() {
    JSObject api = Js.object();
    defineAll(api, "registerTool invoke grant revoke revokeAll setAccount", this::act);
    defineAll(api, "activeGrants budgets publicKey manifest checkManifest toolTable", this::report);
    define(api, "on", (self, first, second, c) -> listeners.add(first, second));
    define(api, "setOnConfirm", (self, function, b, c) -> setOnConfirm(function));
    JSObject receipts = Js.object();
    defineAll(receipts, "all checkpoint export prune", this::report);
    Js.set(api, "receipts", receipts);
    return api;
  }

  /** The methods that take effect in the order in which they are called. */
  private Task<Value> act(String method, JSObject a, JSObject b, JSObject c) {
    if (method.equals("invoke")) {
      String name = JsJson.string("the tool's name", a);
      return call(name, gate.find(name), b, c);
    }
    if (method.equals("registerTool")) {
      return registerTool(a, b);
    }
    if (method.equals("grant")) {
      return account().grant(JsJson.request(a)).map(token -> Value.of(token.json()));
    }
    if (method.equals("setAccount")) {
      return setAccount(a);
    }
    boolean one = method.equals("revoke");
    return account()
        .revoke(one ? JsJson.string("the grant's id", a) : null)
        .map(count -> new Value(one ? Js.of(count > 0) : Js.of(count)));
  }

  private Task<Value> report(String method, JSObject a, JSObject b, JSObject c) {
    Account account = account();
    return host.parts.audit(() -> new Reports(host, gate, account).call(method, a));
  }

  private Account account() {
    return session.account;
  }

  private Session open(String name) {
    return new Session(
        name, new Account(options.setting, name, () -> options.keys.apply(name), listeners));
  }

  private Task<Value> setAccount(JSObject value) {
    String name = Js.isMissing(value) ? "" : JsJson.string("the account", value);
    if (!name.equals(session.name)) {
      Session former = session;
      session = open(name);
      former.end();
    }
    return Task.of(Value.nothing());
  }

  private Task<Value> registerTool(JSObject tool, JSObject given) {
    if (!Js.isMissing(given) && !Js.isObject(given)) {
      throw new BadInputException("registerTool's options must be an object");
    }
    JSObject context =
        Js.isUndefined(options.modelContext) ? ModelContexts.current() : options.modelContext;
    return new Registration(this, context, Js.get(context, "registerTool"), given)
        .register(tool, false);
  }

  /** Runs one call. An intercepted tool's result keeps its own shape. */
  Task<Value> call(String name, @Nullable GuardedTool tool, JSObject input, JSObject context) {
    AgentCall call = new AgentCall(session, input, context);
    Task<Outcome> outcome = gate.call(account(), name, tool, call);
    outcome.always(call::finish);
    return outcome.map(
        end -> {
          if (!(end instanceof Outcome.Ran ran)) {
            return Value.of(((Outcome.Refused) end).json());
          }
          Value result = (Value) ran.output();
          return tool != null && tool.intercepted()
              ? result
              : new Value(allowed(result.js, ran.receiptId()));
        });
  }

  Task<Boolean> confirm(JSObject tool, JSObject input, JSObject details) {
    return Js.isMissing(onConfirm)
        ? Task.of(false)
        : Bridge.await(ask(onConfirm, tool, input, details)).map(answer -> Js.isTrue(answer.js));
  }

  private JSObject setOnConfirm(JSObject function) {
    if (!Js.isMissing(function) && !Js.isFunction(function)) {
      throw new BadInputException("onConfirm must be a function");
    }
    onConfirm = function;
    return Js.undefined();
  }

  @JSBody(
      params = {"result", "id"},
      script = "return {ok: true, result: result, receiptId: id};")
  private static native JSObject allowed(JSObject result, String id);

  @JSBody(
      params = {"f", "tool", "input", "details"},
      script = "return new Promise(function(resolve) { resolve(f(tool, input, details)); });")
  private static native JSObject ask(JSObject f, JSObject tool, JSObject input, JSObject details);
}
