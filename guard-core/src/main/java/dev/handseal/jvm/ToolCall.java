package dev.handseal.jvm;

import dev.handseal.guard.Invocation;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import java.math.BigDecimal;

/** An allowed call, as its handler receives it. Its receipt is already stored. */
public final class ToolCall {
  private final Invocation invocation;

  ToolCall(Invocation invocation) {
    this.invocation = invocation;
  }

  /** Returns the copy of the input that was hashed and checked. */
  public JsonObject input() {
    return invocation.input();
  }

  /** Returns that input as a record or bean. */
  public <T> T input(Class<T> type) {
    return Json.bind(input(), type);
  }

  /**
   * Returns the amount that was checked and charged. Spend this, not a figure looked up again.
   *
   * @throws IllegalStateException if the tool's limit names no amount
   */
  public BigDecimal amount() {
    JsonNumber amount = invocation.amount();
    if (amount == null) {
      throw new IllegalStateException("this tool's limit names no amount");
    }
    return new BigDecimal(amount.toString());
  }

  /** Gives the charge back, because nothing was spent. Call it before the handler ends. */
  public void release() {
    invocation.release();
  }
}
