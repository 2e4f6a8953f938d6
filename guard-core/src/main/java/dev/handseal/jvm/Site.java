package dev.handseal.jvm;

import static dev.handseal.jvm.JvmHost.await;

import dev.handseal.account.Account;
import dev.handseal.account.Events;
import dev.handseal.async.Task;
import dev.handseal.backend.PeriodCeiling;
import dev.handseal.backend.RequestGrounds;
import dev.handseal.decision.Call;
import dev.handseal.envelope.VerifiedRequest;
import dev.handseal.guard.Caller;
import dev.handseal.guard.Gate;
import dev.handseal.guard.Grounds;
import dev.handseal.guard.GuardedTool;
import dev.handseal.guard.Manner;
import dev.handseal.guard.Outcome;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.key.Identity;
import dev.handseal.ledger.Setting;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a guard shares with its views of other accounts.
 *
 * @param ceiling each account's, or null for a guard without one
 */
record Site(
    Setting setting,
    Gate gate,
    Identity key,
    Consumer<JsonObject> listener,
    boolean hasManifest,
    @Nullable Predicate<Confirmation> onConfirm,
    @Nullable Function<String, SiteCeiling> ceiling) {

  /** Returns the listener for one account's events, which name it unless it has no name. */
  Events events(String account) {
    return event ->
        listener.accept(account.isEmpty() ? event : event.with("account", new JsonString(account)));
  }

  /** Reads a tool and its schema. */
  GuardedTool prepare(Tool tool) {
    GuardedTool guarded =
        new GuardedTool(
            setting.host(),
            Manner.standard(),
            tool.json,
            new JavaCode(tool, "", new Arrival(limits -> JsonObject.empty(), tool.handler), null),
            false);
    await(guarded.prepare());
    return guarded;
  }

  Result call(Account account, String name, @Nullable GuardedTool tool, Arrival arrival) {
    GuardedTool served =
        tool == null
            ? null
            : tool.runBy(
                new JavaCode(((JavaCode) tool.code()).tool(), account.name(), arrival, onConfirm));
    PeriodCeiling bound =
        ceiling == null
            ? null
            : Objects.requireNonNull(ceiling.apply(account.name()), "the site gave no ceiling")
                .rule();
    Outcome outcome = await(gate.call(account, name, served, new Blocking(arrival, bound)));
    if (outcome instanceof Outcome.Refused refused) {
      return new Result.Refused(
          refused.reason(), refused.detail(), refused.receiptId(), refused.hint());
    }
    Outcome.Ran ran = (Outcome.Ran) outcome;
    return new Result.Allowed(
        ((JavaCode.Returned) ran.output()).value(),
        Optional.ofNullable(ran.inert()),
        ran.receiptId());
  }

  /** A caller that waits for its answer, and so never cancels. */
  private record Blocking(Arrival arrival, @Nullable PeriodCeiling ceiling) implements Caller {
    @Override
    public JsonValue input(JsonLimits limits) {
      return arrival.input.apply(limits);
    }

    @Override
    public Task<Grounds> grounds(Account account, Call call) {
      Supplier<VerifiedRequest> request = arrival.request;
      Task<Grounds> grounds =
          request == null
              ? Grounds.of(account, call)
              : Task.start(() -> Task.of(RequestGrounds.of(account, request.get())))
                  .recover(RequestGrounds::unsigned);
      return (ceiling == null ? grounds : grounds.map(ceiling::over)).map(arrival::amend);
    }

    @Override
    public boolean canPresentTicket() {
      return true;
    }

    @Override
    public boolean cancelled() {
      return false;
    }

    @Override
    public Task<Boolean> cancellation() {
      return new Task<>();
    }
  }
}
