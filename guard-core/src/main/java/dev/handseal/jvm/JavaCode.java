package dev.handseal.jvm;

import dev.handseal.async.Task;
import dev.handseal.guard.Invocation;
import dev.handseal.guard.Question;
import dev.handseal.guard.ToolCode;
import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs a Java tool's code on the caller's thread. */
record JavaCode(Tool tool, Predicate<Confirmation> onConfirm) implements ToolCode {
  /** A handler's result. */
  record Returned(@Nullable Object value) implements Output {
    @Override
    public JsonValue json() {
      return Json.of(value);
    }
  }

  @Override
  public boolean prices() {
    return tool.amount != null;
  }

  @Override
  public Task<JsonValue> amount(JsonObject input) {
    Number amount = tool.amount == null ? null : tool.amount.apply(input);
    boolean finite = amount != null && Double.isFinite(amount.doubleValue());
    return Task.of(finite ? Json.of(amount) : JsonLiteral.NULL);
  }

  @Override
  public Task<Boolean> confirm(Question question) {
    Optional<BigDecimal> amount =
        Optional.ofNullable(question.amount()).map(n -> new BigDecimal(n.toString()));
    return Task.of(
        onConfirm.test(
            new Confirmation(question.tool().definition().name(), question.input(), amount)));
  }

  @Override
  public String asker() {
    return "onConfirm";
  }

  @Override
  public double patience() {
    return Double.POSITIVE_INFINITY;
  }

  @Override
  public Task<Output> execute(Invocation call) {
    try {
      return Task.of(new Returned(tool.handler.handle(new ToolCall(call))));
    } catch (Exception thrown) {
      return Task.failed(thrown);
    }
  }

  @Override
  public void withdraw() {
    // A Java guard shows agents no list of its own; the pipeline refuses the tool's calls.
  }
}
