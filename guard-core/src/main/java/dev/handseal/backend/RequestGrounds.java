package dev.handseal.backend;

import dev.handseal.BadInputException;
import dev.handseal.account.Account;
import dev.handseal.account.EnrolledKeys;
import dev.handseal.async.Task;
import dev.handseal.envelope.VerifiedRequest;
import dev.handseal.grant.PresentedChain;
import dev.handseal.guard.Grounds;
import dev.handseal.guard.Presented;
import dev.handseal.json.JsonString;
import dev.handseal.ledger.Book;
import org.jspecify.annotations.Nullable;

/** Judges a call that came as a signed HTTP request. */
public final class RequestGrounds {
  private RequestGrounds() {}

  /** Returns the grounds for a request whose envelope is missing or does not verify. */
  public static Grounds unsigned(Throwable cause) {
    return new Grounds(null, (call, book, now) -> Task.of(Presented.invalid(cause)));
  }

  /** Returns the grounds for a request: its chain, or else the grants that the server holds. */
  public static Grounds of(Account account, VerifiedRequest request) {
    if (!request.chain().isEmpty()) {
      return new Presented(account, new JsonString(request.chain()))
          .grounds(
              request.nonce(), (chain, call, book, now) -> checkSender(request, chain, book, now));
    }
    return new Grounds(
        request.nonce(),
        (call, book, now) ->
            Task.start(() -> checkSender(request, null, book, now))
                .then(
                    known ->
                        book.isSpent(request.nonce())
                            ? Task.of(Presented.replayed())
                            : Grounds.held().judge().decide(call, book, now),
                    failure -> Task.of(Presented.invalid(failure))));
  }

  /**
   * The envelope stands in for the holder's proof. The key that signed the root may send any chain
   * below it, since it could as well have signed a new one.
   */
  private static Task<Boolean> checkSender(
      VerifiedRequest request, @Nullable PresentedChain chain, Book book, double now) {
    request.checkTime(now);
    String signer = request.signer();
    if (chain != null && (chain.isHeldBy(signer) || chain.rootKey().equals(signer))) {
      return Task.done();
    }
    if (chain != null && chain.grant().leaf().mustBePresented()) {
      throw new BadInputException("the request is not signed by the chain's holder");
    }
    if (!EnrolledKeys.of(book).has(signer)) {
      throw new BadInputException("the request's key is not enrolled for this user");
    }
    return Task.done();
  }
}
