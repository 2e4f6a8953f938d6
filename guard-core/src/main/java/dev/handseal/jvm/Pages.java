package dev.handseal.jvm;

import static dev.handseal.jvm.JvmHost.await;

import dev.handseal.BadInputException;
import dev.handseal.account.Account;
import dev.handseal.async.Task;
import dev.handseal.backend.Enrolments;
import dev.handseal.backend.Revocations;
import dev.handseal.envelope.RequestFacts;
import dev.handseal.envelope.VerifiedRequest;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.KeyText;
import dev.handseal.ledger.Setting;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** The pages that one user has enrolled with a server: their keys, and the receipts they sent. */
public final class Pages {
  /**
   * A place at which a page's receipts did not go on from where they were.
   *
   * @param kind {@code fork}, {@code truncated}, or {@code gap} for receipts pruned before they
   *     came
   * @param seq a receipt that differs, or the first that is missing
   * @param index how many receipts had arrived by then
   */
  public record Fault(String kind, long seq, long index, Instant time) {}

  private final Account account;
  private final Enrolments enrolments;

  Pages(Account account) {
    this.account = account;
    this.enrolments = new Enrolments(account);
  }

  /** Returns the enrolled public keys, oldest first. */
  public List<String> keys() {
    return await(enrolments.keys());
  }

  /** Ends a key and every grant that it signed, for good. Returns whether it was enrolled. */
  public boolean remove(String publicKey) {
    return await(enrolments.remove(KeyText.publicKey(publicKey)));
  }

  /** Returns the receipts that a key's page has uploaded, in the order in which they came. */
  public List<Receipt> receipts(String publicKey) {
    return await(enrolments.mirror(publicKey).receipts()).stream()
        .map(text -> new Receipt(new Members("a stored receipt", Json.parse(text)).json()))
        .toList();
  }

  /** Returns the checkpoint of a key's page that reaches furthest since the last fault. */
  public Optional<JsonValue> checkpoint(String publicKey) {
    return Optional.ofNullable(await(enrolments.mirror(publicKey).status()).get("checkpoint"));
  }

  /** Returns the first 63 faults in a key's receipts, and the latest. */
  public List<Fault> faults(String publicKey) {
    return new Members("a mirror", await(enrolments.mirror(publicKey).status()))
        .array("faults").items().stream()
            .map(value -> new Members("a fault", value))
            .map(
                fault ->
                    new Fault(
                        fault.text("kind"),
                        (long) fault.whole("seq"),
                        (long) fault.whole("index"),
                        Instant.ofEpochMilli((long) fault.whole("timestampMs"))))
            .toList();
  }

  /** For a transport: checks a request's envelope, or throws {@link BadInputException}. */
  public VerifiedRequest verify(String envelope, RequestFacts facts) {
    Setting setting = account.setting();
    return await(
        VerifiedRequest.verify(setting.host(), envelope, facts, setting.origin(), (double) now()));
  }

  /** For a transport: returns the guard's time, by which a page corrects its own. */
  public long now() {
    return (long) account.setting().clock().now();
  }

  /**
   * For a transport: enrols the key that signed a request, and applies its page's revocations.
   *
   * @param mayEnrol asked only about a key that is not enrolled yet
   * @return {@code {length, reached}} of the page's receipts, or nothing if the key is refused
   */
  public Optional<JsonObject> enrol(
      VerifiedRequest request, String keyId, Revocations revoked, BooleanSupplier mayEnrol) {
    String key = request.signer();
    if (!await(enrolments.revoke(key, revoked))
        && !(mayEnrol.getAsBoolean() && await(enrolments.enrol(key, keyId, revoked)))) {
      return Optional.empty();
    }
    JsonObject status = await(enrolments.mirror(key).status());
    return Optional.of(status.without("stored").without("checkpoint").without("faults"));
  }

  /** For a transport: verifies and keeps a batch of the signer's receipts. */
  public JsonObject upload(VerifiedRequest request, JsonValue batch) {
    return await(enrolments.mirror(request.signer()).upload(batch));
  }

  /**
   * For a transport: changes the user's passkeys in one atomic step, and returns them.
   *
   * @param change may run more than once; if it gives back what it got, nothing is written
   */
  public JsonObject passkeys(UnaryOperator<JsonObject> change) {
    return await(
        account
            .ledger()
            .submit(
                true,
                book -> {
                  JsonObject before =
                      book.value("passkeys") instanceof JsonObject kept ? kept : JsonObject.empty();
                  JsonObject after = change.apply(before);
                  if (!after.equals(before)) {
                    book.keep("passkeys", after);
                  }
                  return Task.of(after);
                }));
  }
}
