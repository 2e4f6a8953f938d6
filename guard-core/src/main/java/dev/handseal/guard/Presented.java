package dev.handseal.guard;

import dev.handseal.BadInputException;
import dev.handseal.account.Account;
import dev.handseal.account.Links;
import dev.handseal.account.PageWord;
import dev.handseal.async.Task;
import dev.handseal.decision.Call;
import dev.handseal.decision.Decider;
import dev.handseal.decision.Decision;
import dev.handseal.decision.Decision.Allow;
import dev.handseal.decision.Decision.Refuse;
import dev.handseal.decision.Reason;
import dev.handseal.grant.PresentedChain;
import dev.handseal.grant.Proof;
import dev.handseal.grant.VerifiedChain;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.ledger.Book;
import dev.handseal.ledger.Tally;
import org.jspecify.annotations.Nullable;

/** Judges a call under the chain that it presents, which is then the only candidate. */
public final class Presented {
  private static final String HINT =
      "Present a live chain that covers this call, with a new proof if it has a holder.";

  /** Shows that the caller may use a verified chain, or fails with {@link BadInputException}. */
  @FunctionalInterface
  public interface Holding {
    Task<?> check(PresentedChain chain, Call call, Book book, double now);
  }

  private final Account account;
  private final JsonValue given;

  public Presented(Account account, JsonValue chain) {
    this.account = account;
    this.given = chain;
  }

  /** Returns the grounds for a call that may bring a holder's {@code __7h3_proof}. */
  Grounds provedBy(@Nullable JsonValue text) {
    Proof proof;
    try {
      proof = text == null ? null : new Proof(account.setting().host(), text);
    } catch (BadInputException malformed) {
      return new Grounds(null, (call, book, now) -> Task.of(invalid(malformed)));
    }
    return grounds(
        proof == null ? null : proof.nonce(),
        (chain, call, book, now) -> {
          if (proof == null && chain.grant().leaf().mustBePresented()) {
            throw new BadInputException("this chain needs its holder's __7h3_proof");
          }
          // A proof that is not needed is not looked at: there may be no key to check it with.
          return proof == null || !chain.grant().leaf().mustBePresented()
              ? Task.done()
              : call.input().hash().then(hash -> proof.verify(chain, subject(call, hash), now));
        });
  }

  private Proof.Subject subject(Call call, String inputHash) {
    return new Proof.Subject(
        account.setting().origin(), call.tool().definition().name(), inputHash);
  }

  /** Returns the grounds for a call whose caller shows in this way that the chain is theirs. */
  public Grounds grounds(@Nullable String nonce, Holding holding) {
    return new Grounds(
        nonce,
        (call, book, now) ->
            Task.start(() -> account.chains().verified(given, book))
                .then(
                    chain -> {
                      Decision ended = ended(chain, book, now);
                      return ended != null
                          ? Task.of(ended)
                          : holding
                              .check(chain, call, book, now)
                              .map(held -> decide(chain, call, nonce, book, now));
                    })
                .then(
                    Task::of,
                    failure ->
                        failure instanceof BadInputException
                            ? Task.of(invalid(failure))
                            : Task.failed(failure)));
  }

  /** Returns the refusal of a chain, a proof or a request that does not verify. */
  public static Decision invalid(Throwable cause) {
    return new Refuse(Reason.GRANT_INVALID_SIGNATURE, "" + cause.getMessage(), HINT);
  }

  private static @Nullable Decision ended(PresentedChain chain, Book book, double now) {
    VerifiedChain grant = chain.grant();
    Tally root = book.find(grant.link(0).hash());
    PageWord page = PageWord.of(book, chain.rootKey());
    boolean revoked =
        chain.issuedAt() < page.before()
            || ((root == null || root.issued == null)
                && book.revokedBefore() > 0
                && chain.issuedAt() - page.ahead() < book.revokedBefore());
    for (int i = 0; i < grant.length(); i++) {
      revoked |=
          book.find(chain.idKey(i)) != null
              || page.revoked().has(chain.idKey(i))
              || page.revoked().has(grant.link(i).hash());
    }
    Reason lapse = revoked ? Reason.GRANT_REVOKED : Decider.lapse(grant, book, now);
    // With its tally swept, a clock set back would bring a chain back unspent and unrevoked.
    if (lapse == null && root == null && grant.link(0).expiresAt() <= book.sweptTo()) {
      lapse = Reason.GRANT_EXPIRED;
    }
    return lapse == null
        ? null
        : new Refuse(
            lapse,
            lapse == Reason.GRANT_REVOKED ? "a link was revoked" : "the chain has expired",
            HINT);
  }

  private static Decision decide(
      PresentedChain chain, Call call, @Nullable String nonce, Book book, double now) {
    VerifiedChain grant = chain.grant();
    if (nonce != null && book.isSpent(nonce)) {
      return replayed();
    }
    if (call.tool().isPublic()) {
      return Decider.decideUnder(null, call, book);
    }
    if (!grant.covers(call.tool().scope(), call.tool().definition().readOnly())) {
      return new Refuse(
          Reason.SCOPE_NOT_COVERED,
          "the chain does not cover "
              + call.tool().definition().method()
              + " on "
              + JsonString.quote(call.tool().scope()),
          HINT);
    }
    Decision decision = Decider.decideUnder(grant, call, book);
    String full = decision instanceof Allow ? Links.admit(book, grant, now) : null;
    return full == null ? decision : new Refuse(Reason.LIMIT_EXCEEDED, full);
  }

  /** Returns the refusal of a proof that an allowed call has spent. */
  public static Decision replayed() {
    return new Refuse(Reason.REPLAYED_CALL, "an earlier call used this proof");
  }
}
