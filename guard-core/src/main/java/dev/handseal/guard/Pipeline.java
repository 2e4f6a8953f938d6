package dev.handseal.guard;

import dev.handseal.BadInputException;
import dev.handseal.account.Account;
import dev.handseal.async.Task;
import dev.handseal.decision.Call;
import dev.handseal.decision.Decision;
import dev.handseal.decision.Decision.Allow;
import dev.handseal.decision.Decision.Refuse;
import dev.handseal.decision.Input;
import dev.handseal.decision.Reason;
import dev.handseal.grant.VerifiedChain;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.ledger.Book;
import dev.handseal.ledger.Setting;
import dev.handseal.manifest.Standing;
import dev.handseal.port.Host;
import dev.handseal.receipt.Ending;
import dev.handseal.tool.Policy;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** One call's way through the guard, whatever its entrance. */
final class Pipeline {
  /** A decision, with its receipt if it was final and is stored. */
  private record Entry(Decision decision, @Nullable JsonObject receipt) {}

  private final Setting setting;
  private final Host host;
  private final Account account;
  private final @Nullable GuardedTool tool;
  private final Attempt attempt;

  Pipeline(Account account, @Nullable GuardedTool tool, Attempt attempt) {
    this.setting = account.setting();
    this.host = setting.host();
    this.account = account;
    this.tool = tool;
    this.attempt = attempt;
  }

  /** Fails only if the handler does. */
  Task<Outcome> run(Task<Standing> manifest) {
    copyInput();
    return unlessCancelled(
            manifest
                .map(this::checkManifest)
                .then(listed -> checkSchema())
                .then(checked -> attempt.findGrounds(account)))
        .then(found -> decideAndCommit())
        .recover(Pipeline::notStored)
        .then(this::runHandler);
  }

  private void copyInput() {
    try {
      attempt.input = Input.copy(host, attempt.name, attempt.caller::input);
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
          Reason.MANIFEST_MISMATCH, "the signed manifest does not list this tool as it stands");
    }
    return true;
  }

  private Task<Boolean> checkSchema() {
    Input input = attempt.input;
    if (tool == null || input == null || attempt.isRefused()) {
      return Task.done();
    }
    Policy policy = tool.policy();
    return tool.inputCheck
        .problem(input.value())
        .map(
            problem -> {
              attempt.call = new Call(policy, input, problem.isEmpty() ? null : problem, null);
              return true;
            })
        .recover(failure -> attempt.refuse(Reason.INVALID_INPUT, "" + failure.getMessage()));
  }

  /**
   * Decides inside a transaction. Where the site or the visitor must be asked first, the
   * transaction ends without a receipt, and the whole decision is made again after the answer.
   */
  private Task<Entry> decideAndCommit() {
    // Nobody is asked on the strength of a book that another tab may have overtaken.
    return account
        .ledger()
        .submitCall(attempt.awaitsConfirmation(), attempt.nonces, this::decide)
        .then(
            entry -> {
              Call call = attempt.call;
              if (entry.receipt != null || call == null || tool == null) {
                return Task.of(entry);
              }
              return unlessCancelled(
                      entry.decision instanceof Allow
                          ? confirm(tool.code, call)
                          : attempt.price(tool.code, call))
                  .then(answered -> decideAndCommit());
            });
  }

  private Task<Entry> decide(Book book) {
    double now = setting.clock().now();
    return attempt
        .decide(book, now)
        .then(decision -> reconsider(book, decision, now))
        .then(decision -> record(book, decision, now));
  }

  /** Any difference from a grant's pin refuses at first. Few calls need the code that weighs it. */
  private Task<Decision> reconsider(Book book, Decision decision, double now) {
    JsonObject form = attempt.form();
    return form != null
            && decision instanceof Refuse refuse
            && refuse.reason() == Reason.TOOL_CHANGED
        ? host.cards(() -> Revisions.excuseHarmless(host, book, form))
            .then(weighed -> attempt.decide(book, now), notLoaded -> Task.of(decision))
        : Task.of(decision);
  }

  private Task<Entry> record(Book book, Decision decision, double now) {
    if (decision instanceof Decision.NeedsAmount
        || (decision instanceof Allow && attempt.awaitsConfirmation())) {
      return Task.of(new Entry(decision, null));
    }
    Allow allowed =
        decision instanceof Allow allow ? allow : attempt.observed ? Allow.free() : null;
    VerifiedChain grant = allowed == null ? null : allowed.grant();
    JsonObject form = attempt.form();
    if (grant != null && form != null) {
      ToolPins.pin(book, grant.link(0), form);
    }
    return attempt
        .inputHash(host)
        .then(
            hash ->
                book.append(
                    attempt.record(decision, hash),
                    allowed,
                    decision instanceof Allow ? attempt.nonces : new ArrayList<>(),
                    now))
        .map(receipt -> new Entry(decision, receipt));
  }

  private Task<Boolean> confirm(ToolCode code, Call call) {
    if (attempt.observed) {
      return Task.of(unasked());
    }
    return host.confirm(
            () ->
                attempt
                    .inputHash(host)
                    .then(
                        hash ->
                            new Confirming(host, account.tickets(), attempt, code, call, hash)
                                .run()))
        .recover(failure -> unasked());
  }

  private boolean unasked() {
    return attempt.refuse(Reason.CONFIRMATION_DENIED, "the visitor could not be asked");
  }

  private Task<Boolean> unlessCancelled(Task<Boolean> wait) {
    if (wait.settled() || attempt.observed) {
      return wait;
    }
    Task<Boolean> first = new Task<>();
    wait.forward(first);
    attempt.caller.cancellation().forward(first);
    return first;
  }

  private static Entry notStored(Throwable failure) {
    return new Entry(
        new Refuse(
            Reason.STORAGE_UNAVAILABLE, "no receipt could be stored: " + failure.getMessage()),
        null);
  }

  private Task<Outcome> runHandler(Entry entry) {
    JsonObject receipt = entry.receipt;
    Refuse refusal = entry.decision instanceof Refuse refuse ? refuse : null;
    if (receipt != null) {
      account.events().emit("call", "receipt", receipt);
      if (refusal == null && attempt.cancelled()) {
        // Cancelled while the receipt was being stored: nothing runs, so nothing stays charged.
        account.ledger().note(receipt, new Ending(Ending.RELEASED, null, null));
        refusal = Attempt.cancellation();
      }
    }
    if (tool != null && (refusal == null || attempt.observed)) {
      return new Handling(host, account.ledger(), tool, attempt.invocation(entry.decision, receipt))
          .run();
    }
    return Task.of(attempt.refused(refusal == null ? Attempt.cancellation() : refusal, receipt));
  }
}
