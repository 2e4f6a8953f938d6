package dev.handseal.jvm;

import dev.handseal.decision.Decision.Refuse;
import dev.handseal.envelope.VerifiedRequest;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonValue;
import dev.handseal.tool.Terms;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call as a transport brings it to an {@link Entrance}: the input, what vouches for it, who can
 * be asked about it, and the code to run if it is allowed.
 */
public final class Arrival {
  /** Asks a person about a call. */
  @FunctionalInterface
  public interface Asker {
    /** Returns nothing for a yes, and otherwise the refusal. What it throws counts as a no. */
    Optional<Refuse> ask(Confirmation confirmation);
  }

  final Function<JsonLimits, JsonValue> input;
  final Tool.Handler handler;
  @Nullable Supplier<VerifiedRequest> request;
  @Nullable Asker asker;
  String askerName = "onConfirm";
  boolean checksPasskey;

  /** The input is read once. If that throws {@link BadInputException}, the call is refused. */
  public Arrival(Function<JsonLimits, JsonValue> input, Tool.Handler handler) {
    this.input = input;
    this.handler = handler;
  }

  /**
   * Says that the call is an HTTP request, which counts only if it is signed. It is asked for after
   * the input, and throws {@link BadInputException} if it does not verify.
   */
  public Arrival signed(Supplier<VerifiedRequest> request) {
    this.request = request;
    return this;
  }

  /** Sets who is asked in place of the guard's {@code onConfirm}, and how a receipt names them. */
  public Arrival askedThrough(String name, Asker asker) {
    this.askerName = name;
    this.asker = asker;
    return this;
  }

  /** Sets an asker that says yes only to a verified WebAuthn assertion. */
  public Arrival approvedByPasskey(Asker verifier) {
    checksPasskey = true;
    return askedThrough(Terms.PASSKEY, verifier);
  }
}
