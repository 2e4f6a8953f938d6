package dev.handseal.guard;

import dev.handseal.BadInputException;
import dev.handseal.account.Events;
import dev.handseal.async.Task;
import dev.handseal.decision.Call;
import dev.handseal.decision.Decision;
import dev.handseal.decision.Decision.Refuse;
import dev.handseal.decision.Input;
import dev.handseal.decision.Reason;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.Members;
import dev.handseal.ledger.Book;
import dev.handseal.ledger.Ledger;
import dev.handseal.ledger.Setting;
import dev.handseal.manifest.Standing;
import dev.handseal.receipt.Ending;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call's way through the guard, whatever its entrance. */
final class Pipeline {
  /** A decision, with its receipt if it was final and is stored. */
  private record Entry(Decision decision, @Nullable JsonObject receipt) {}

  private final Setting setting;
  private final Ledger ledger;
  private final Events events;
  private final @Nullable GuardedTool tool;
  private final Attempt attempt;

  Pipeline(
      Setting setting, Ledger ledger, Events events, @Nullable GuardedTool tool, Attempt attempt) {
    this.setting = setting;
    this.ledger = ledger;
    this.events = events;
    this.tool = tool;
    this.attempt = attempt;
  }

  /** Fails only if the handler does. */
  Task<Outcome> run(Task<Standing> manifest) {
    attempt.policy = tool == null ? null : tool.under(null).policy();
    copyInput();
    return unlessCancelled(manifest.map(this::checkManifest))
        .then(checked -> decideAndCommit())
        .then(this::runHandler, failure -> Task.of(notStored(failure)));
  }

  private void copyInput() {
    try {
      attempt.input = Input.copy(setting.host(), attempt.name, attempt.caller::input);
    } catch (BadInputException bad) {
      attempt.refuse(Reason.INVALID_INPUT, "" + bad.getMessage());
    }
  }

  private boolean checkManifest(Standing standing) {
    if (tool == null) {
      return attempt.refuse(
          Reason.UNKNOWN_TOOL, "no tool is named " + JsonString.quote(attempt.name));
    }
    GuardedTool.Binding binding = tool.under(standing.manifest());
    attempt.policy = binding.policy();
    if (standing.problem() != null) {
      return attempt.refuse(Reason.MANIFEST_UNAVAILABLE, standing.problem());
    }
    if (!binding.vouched()) {
      return attempt.refuse(
          Reason.MANIFEST_MISMATCH,
          "the site's signed manifest does not list this tool as it stands");
    }
    Input input = attempt.input;
    if (input != null) {
      attempt.call = new Call(binding.policy(), input, tool.schemaProblem(input.value()), null);
    }
    return true;
  }

  /**
   * Decides inside a transaction. Where the site or the visitor must be asked first, the
   * transaction ends without a receipt, and the whole decision is made again after the answer.
   */
  private Task<Entry> decideAndCommit() {
    // Nobody is asked on the strength of a book that another tab may have overtaken.
    return ledger
        .submitCall(attempt.awaitsConfirmation(), attempt.nonce(), this::decide)
        .then(
            entry -> {
              Call call = attempt.call;
              if (entry.receipt != null || call == null || tool == null) {
                return Task.of(entry);
              }
              boolean priced = entry.decision instanceof Decision.Allow;
              return unlessCancelled(priced ? confirm(tool.code, call) : price(tool.code, call))
                  .then(answered -> decideAndCommit());
            });
  }

  private Task<Entry> decide(Book book) {
    double now = setting.clock().now();
    Decision decision = attempt.decide(book, now);
    Decision.Allow allowed = decision instanceof Decision.Allow allow ? allow : null;
    if (decision instanceof Decision.NeedsAmount
        || (allowed != null && attempt.awaitsConfirmation())) {
      return Task.of(new Entry(decision, null));
    }
    String unread = attempt.input == null ? setting.host().sha256("null") : "";
    return book.append(attempt.record(decision, unread), allowed, attempt.nonce(), now)
        .map(receipt -> new Entry(decision, receipt));
  }

  private Task<Boolean> price(ToolCode code, Call call) {
    return Task.start(() -> code.amount(call.input().value()))
        .map(
            amount -> {
              attempt.call = call.pricedAt(amount);
              return true;
            })
        // What the site threw may say more than an agent should learn.
        .recover(
            thrown ->
                attempt.refuse(Reason.INVALID_INPUT, "the site found no amount for this input"));
  }

  private Task<Boolean> confirm(ToolCode code, Call shown) {
    return Task.start(() -> code.confirm(shown.input().value(), shown.amount()))
        .recover(thrown -> false)
        .then(
            approved -> {
              if (!approved) {
                return Task.of(
                    attempt.refuse(Reason.CONFIRMATION_DENIED, "the call was not confirmed"));
              }
              attempt.approvedBy = "onConfirm";
              return code.prices() ? checkAmountAgain(code, shown) : Task.done();
            });
  }

  private Task<Boolean> checkAmountAgain(ToolCode code, Call shown) {
    return price(code, shown)
        .map(
            priced -> {
              JsonNumber now = attempt.call == null ? null : attempt.call.amount();
              return Objects.equals(now, shown.amount())
                  || attempt.refuse(
                      Reason.CONFIRMATION_DENIED,
                      "the amount changed while it was being confirmed");
            });
  }

  private Task<Boolean> unlessCancelled(Task<Boolean> wait) {
    if (wait.settled()) {
      return wait;
    }
    Task<Boolean> first = new Task<>();
    wait.forward(first);
    attempt.caller.cancellation().forward(first);
    return first;
  }

  private Task<Outcome> runHandler(Entry entry) {
    JsonObject receipt = Objects.requireNonNull(entry.receipt);
    String receiptId = new Members("a receipt", receipt).text("id");
    events.emit("call", "receipt", receipt);
    if (entry.decision instanceof Refuse refusal) {
      return refused(refusal, receiptId);
    }
    Call call = attempt.call;
    if (attempt.caller.cancelled() || call == null || tool == null) {
      // Cancelled while the receipt was being stored: nothing runs, so nothing stays charged.
      ledger.note(receipt, new Ending(Ending.RELEASED, null));
      return refused(Attempt.cancelled(), receiptId);
    }
    Invocation invocation = new Invocation(attempt.caller, call.input().value(), call.amount());
    ToolCode code = tool.code;
    return Task.start(() -> code.execute(invocation))
        .then(
            output -> {
              noteEnding(receipt, invocation, Ending.RETURNED, hash(output));
              return Task.of(new Outcome.Ran(output, receiptId));
            },
            thrown -> {
              noteEnding(receipt, invocation, Ending.THREW, null);
              return Task.failed(thrown);
            });
  }

  private void noteEnding(
      JsonObject receipt, Invocation call, String outcome, @Nullable String hash) {
    ledger.note(receipt, new Ending(call.released() ? Ending.RELEASED : outcome, hash));
  }

  /** A result that has no JSON form is still the handler's result. */
  private @Nullable String hash(ToolCode.Output output) {
    try {
      return setting.host().sha256(output.json().canonical());
    } catch (RuntimeException notJson) {
      return null;
    }
  }

  private static Task<Outcome> refused(Refuse refusal, String receiptId) {
    return Task.of(new Outcome.Refused(refusal.reason(), refusal.detail(), receiptId));
  }

  private static Outcome notStored(Throwable failure) {
    return new Outcome.Refused(
        Reason.STORAGE_UNAVAILABLE, "no receipt could be stored: " + failure.getMessage(), null);
  }
}
