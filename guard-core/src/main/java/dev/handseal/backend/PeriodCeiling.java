package dev.handseal.backend;

import dev.handseal.decision.Call;
import dev.handseal.decision.Decider;
import dev.handseal.decision.Decision;
import dev.handseal.decision.Decision.Allow;
import dev.handseal.grant.GrantRequest;
import dev.handseal.grant.Spending;
import dev.handseal.grant.Token;
import dev.handseal.guard.Grounds;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.ledger.Book;
import dev.handseal.ledger.Tally;
import dev.handseal.port.Crypto;
import java.util.List;

/**
 * The site's own bound on what one user's calls add up to in any span of a given length.
 *
 * <p>Calls are tallied in slices of a 24th of the period, and a slice counts until a whole period
 * after its end. A total that began anew at midnight would allow twice as much around midnight.
 */
public final class PeriodCeiling {
  private static final String SLICE = "site:";
  private static final int SLICES = 24;

  /** Past this many tallies, a new slice is the moment to sweep. */
  private static final int TIDY = 256;

  private final Token bounds;
  private final double period;

  /**
   * Takes the bounds as the {@code caps}, {@code perCall} and {@code maxCalls} of a grant request.
   */
  public PeriodCeiling(Crypto crypto, JsonObject bounds, double periodMs) {
    JsonObject request =
        bounds
            .with("subject", new JsonString("site"))
            .with("scopes", new JsonArray(List.of(new JsonString("**"))));
    this.bounds = new Token(crypto, GrantRequest.draft(crypto, request, "site", 0, ""));
    this.period = periodMs;
  }

  /** Returns grounds that allow a call only if this ceiling does too. */
  public Grounds over(Grounds grounds) {
    return new Grounds(
        grounds.nonce(),
        (call, book, now) ->
            grounds
                .judge()
                .decide(call, book, now)
                .map(
                    decision ->
                        decision instanceof Allow allowed
                            ? hold(allowed, call, book, now)
                            : decision));
  }

  private Decision hold(Allow allowed, Call call, Book book, double now) {
    double step = Math.ceil(period / SLICES);
    double until = (Math.floor(now / step) + 1) * step + period;
    String key = SLICE + JsonNumber.whole(until);
    if (book.find(key) == null) {
      book.makeRoom(TIDY, now);
      book.tally(key, "", until);
    }
    Spending spent = Spending.none();
    for (Tally tally : book.tallies()) {
      if (tally.key.startsWith(SLICE) && now < tally.until()) {
        spent = spent.after(tally.spending(), false);
      }
    }
    return Decider.underCeiling(allowed, call, bounds, spent, key);
  }
}
