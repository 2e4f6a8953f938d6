package dev.handseal.jvm;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.decision.Call;
import dev.handseal.decision.Decision;
import dev.handseal.decision.Decision.Refuse;
import dev.handseal.decision.Reason;
import dev.handseal.envelope.VerifiedRequest;
import dev.handseal.guard.Grounds;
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
  boolean alsoAsksGuard;
  boolean rehearsal;
  @Nullable Function<Call, Optional<Refuse>> objection;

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

  /** Says that the asker's yes is the caller's own, so that an {@code onConfirm} is asked too. */
  public Arrival alsoAskingTheGuard() {
    alsoAsksGuard = true;
    return this;
  }

  /** Sets a check of the transport's own, made before each decision. Its refusal gets a receipt. */
  public Arrival unless(Function<Call, Optional<Refuse>> objection) {
    this.objection = objection;
    return this;
  }

  /** Says that nothing is to run: a call that would be allowed is {@code confirmation-pending}. */
  public Arrival rehearsed() {
    rehearsal = true;
    return this;
  }

  /** Returns the grounds with the transport's own checks around them. */
  Grounds amend(Grounds grounds) {
    return objection == null && !rehearsal
        ? grounds
        : new Grounds(
            grounds.nonce(),
            (call, book, now) -> {
              Optional<Refuse> refusal =
                  objection == null ? Optional.empty() : objection.apply(call);
              return refusal.isPresent()
                  ? Task.of(refusal.get())
                  : grounds
                      .judge()
                      .decide(call, book, now)
                      .map(
                          decision ->
                              rehearsal && decision instanceof Decision.Allow
                                  ? new Refuse(
                                      Reason.CONFIRMATION_PENDING, "the call was only prepared")
                                  : decision);
            });
  }
}
