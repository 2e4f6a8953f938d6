package dev.handseal.web;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.guard.Invocation;
import dev.handseal.guard.ToolCode;
import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.JsJson;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSObject;

/** Runs a JavaScript tool's functions. Each gets a fresh copy of the checked input. */
final class WebTool implements ToolCode {
  /** Succeeds when the manifest turns the tool down. */
  final Task<Boolean> withdrawal = new Task<>();

  private final WebGuard guard;
  private final ToolSource source;
  private final JSObject amount;

  WebTool(WebGuard guard, ToolSource source) {
    if (!Js.isFunction(source.get("execute"))) {
      throw new BadInputException("a tool's execute must be a function");
    }
    this.guard = guard;
    this.source = source;
    this.amount = source.amountFunction();
  }

  @Override
  public boolean prices() {
    return Js.isFunction(amount);
  }

  @Override
  public Task<JsonValue> amount(JsonObject input) {
    return Bridge.call(amount, source.get("limit"), JsJson.write(input), Js.undefined())
        .map(
            answer ->
                Js.isNumber(answer.js) && Double.isFinite(Js.number(answer.js))
                    ? JsJson.number(Js.number(answer.js))
                    : JsonLiteral.NULL);
  }

  @Override
  public Task<Boolean> confirm(JsonObject input, @Nullable JsonNumber amount) {
    return guard.confirm(source.original, JsJson.write(input), withAmount(Js.object(), amount));
  }

  @Override
  public Task<Output> execute(Invocation call) {
    JSObject context = withAmount(Js.copy(((AgentCall) call.caller()).context), call.amount());
    Js.set(context, "release", Js.callback(none -> call.release()));
    return Bridge.call(source.get("execute"), source.original, JsJson.write(call.input()), context)
        .map(result -> result);
  }

  private static JSObject withAmount(JSObject context, @Nullable JsonNumber amount) {
    Js.set(context, "amount", amount == null ? Js.undefined() : Js.of(amount.value()));
    return context;
  }

  @Override
  public void withdraw() {
    withdrawal.resolve(true);
  }
}
