package dev.handseal.guard;

import dev.handseal.grant.VerifiedChain;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** An allowed call, as its handler is given it. */
public final class Invocation {
  private final Caller caller;
  private final JsonObject input;
  private final @Nullable JsonNumber amount;
  private final @Nullable VerifiedChain grant;
  private final @Nullable JsonObject receipt;
  private boolean released;

  Invocation(
      Caller caller,
      JsonObject input,
      @Nullable JsonNumber amount,
      @Nullable VerifiedChain grant,
      @Nullable JsonObject receipt) {
    this.grant = grant;
    this.receipt = receipt;
    this.caller = caller;
    this.input = input;
    this.amount = amount;
  }

  public Caller caller() {
    return caller;
  }

  /** Returns the copy of the input that was checked. */
  public JsonObject input() {
    return input;
  }

  /** Returns the amount that was checked, if the tool's limit names one. */
  public @Nullable JsonNumber amount() {
    return amount;
  }

  /** Returns the grant that was charged, if one was. */
  public @Nullable VerifiedChain grant() {
    return grant;
  }

  /** Returns the call's receipt. Only an observed call can run without one. */
  public @Nullable JsonObject receipt() {
    return receipt;
  }

  /** Says that nothing was spent. It has no effect once the handler has settled. */
  public void release() {
    released = true;
  }

  boolean released() {
    return released;
  }
}
