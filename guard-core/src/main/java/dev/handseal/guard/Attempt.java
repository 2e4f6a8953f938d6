package dev.handseal.guard;

import dev.handseal.decision.Call;
import dev.handseal.decision.Decider;
import dev.handseal.decision.Decision;
import dev.handseal.decision.Decision.Refuse;
import dev.handseal.decision.Input;
import dev.handseal.decision.Reason;
import dev.handseal.grant.VerifiedChain;
import dev.handseal.ledger.Book;
import dev.handseal.receipt.CallRecord;
import dev.handseal.tool.Policy;
import org.jspecify.annotations.Nullable;

/** What the pipeline has learned of one call so far. */
final class Attempt {
  final String name;
  final Caller caller;
  @Nullable Input input;

  /** Known once the tool is. */
  @Nullable Policy policy;

  /** Known once tool, manifest and input are in order. */
  @Nullable Call call;

  @Nullable String approvedBy;

  /** The first refusal that was found outside the decision. */
  private @Nullable Refuse refusal;

  Attempt(String name, Caller caller) {
    this.name = name;
    this.caller = caller;
  }

  boolean refuse(Reason reason, String detail) {
    if (refusal == null) {
      refusal = new Refuse(reason, detail);
    }
    return false;
  }

  static Refuse cancelled() {
    return new Refuse(Reason.CANCELLED, "the call was cancelled, or the account changed");
  }

  /** Returns whether the visitor has yet to be asked. */
  boolean awaitsConfirmation() {
    return refusal == null && approvedBy == null && policy != null && policy.needsConfirmation();
  }

  @Nullable String nonce() {
    return input == null ? null : input.nonce();
  }

  Decision decide(Book book, double now) {
    if (caller.cancelled()) {
      return cancelled();
    }
    if (refusal != null || call == null) {
      return refusal == null ? cancelled() : refusal;
    }
    return Decider.decide(call, book.held(), book, now);
  }

  /** Returns what the receipt says. An input that could not be copied has the hash given. */
  CallRecord record(Decision decision, String unreadInputHash) {
    Refuse refused = decision instanceof Refuse refuse ? refuse : null;
    VerifiedChain grant = decision instanceof Decision.Allow allow ? allow.grant() : null;
    return new CallRecord(
        name,
        policy == null ? "unknown" : policy.scope(),
        policy == null ? "WRITE" : policy.definition().method(),
        input == null ? unreadInputHash : input.hash(),
        grant == null ? null : grant.leaf().id(),
        call == null || refused != null ? null : call.amount(),
        approvedBy,
        refused == null ? null : refused.reason().code(),
        refused == null ? null : refused.detail());
  }
}
