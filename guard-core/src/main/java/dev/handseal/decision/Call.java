package dev.handseal.decision;

import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonValue;
import dev.handseal.tool.Policy;
import org.jspecify.annotations.Nullable;

/**
 * The facts of one call.
 *
 * @param schemaProblem why the input fails the tool's schema, if it does
 * @param siteAmount what the tool's {@code limit.amount} answered, once it has been asked
 */
public record Call(
    Policy tool, Input input, @Nullable String schemaProblem, @Nullable JsonValue siteAmount) {
  /** Returns this call with the site's own figure. */
  public Call pricedAt(JsonValue amount) {
    return new Call(tool, input, schemaProblem, amount);
  }

  /** Returns the amount that the tool's limit names, or null if there is no valid one. */
  public @Nullable JsonNumber amount() {
    String field = tool.amountField();
    return field == null ? null : amount(field);
  }

  /** Returns the field's amount, or null unless it is a number, zero or more. */
  @Nullable JsonNumber amount(String field) {
    JsonValue value = isPricedBySite(field) ? siteAmount : input.value().get(field);
    return value instanceof JsonNumber number && number.value() >= 0 ? number : null;
  }

  boolean isPricedBySite(String field) {
    return tool.priced() && field.equals(tool.amountField());
  }
}
