package dev.handseal.account;

import dev.handseal.Table;
import dev.handseal.async.Task;
import dev.handseal.decision.Decider;
import dev.handseal.grant.GrantRequest;
import dev.handseal.grant.Token;
import dev.handseal.grant.VerifiedChain;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.key.Identity;
import dev.handseal.ledger.Book;
import dev.handseal.ledger.Ledger;
import dev.handseal.ledger.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One visitor's key, grants and receipts. No two accounts share any of them. */
public final class Account {
  private final Setting setting;
  private final Supplier<Task<Identity>> keys;
  private final Ledger ledger;
  private final Events events;
  private @Nullable Tickets tickets;

  /** Opens the account with this name, which is empty for a visitor who has not signed in. */
  public Account(Setting setting, String name, Supplier<Task<Identity>> keys, Events events) {
    this.setting = setting;
    this.keys = keys;
    this.ledger = new Ledger(setting, new JsonString(name).value(), keys);
    this.events = events;
  }

  public Ledger ledger() {
    return ledger;
  }

  public Tickets tickets() {
    if (tickets == null) {
      tickets = new Tickets(setting.clock());
    }
    return tickets;
  }

  public Task<Identity> identity() {
    return keys.get();
  }

  public ReceiptLog receipts() {
    return new ReceiptLog(setting, ledger);
  }

  /** Signs and stores a grant. */
  public Task<Token> grant(JsonValue request) {
    JsonObject draft =
        GrantRequest.draft(setting.host(), request, setting.origin(), setting.clock().now());
    return ledger
        .submit(false, book -> issue(book, draft))
        .map(
            token -> {
              events.emit("grant-issued", "grant", token.json());
              return token;
            });
  }

  private Task<Token> issue(Book book, JsonObject draft) {
    Identity key = book.identity();
    return key.signing()
        .sign(draft)
        .then(
            signed -> VerifiedChain.verifyRoot(new Token(setting.host(), signed), key.verifying()))
        .map(
            grant -> {
              book.issue(grant);
              return grant.leaf();
            });
  }

  /** Revokes the grant with this id, or with null every grant. Gives how many it revoked. */
  public Task<Integer> revoke(@Nullable String id) {
    // Kept across the step's runs, since another tab may store what the first run noted.
    Table<String> ended = new Table<>();
    return ledger
        .submitUrgently(
            book -> {
              // Expired ones too, which a clock set back would bring to life.
              for (VerifiedChain grant : book.issued()) {
                Token token = grant.leaf();
                if ((id == null || id.equals(token.id())) && !book.isRevoked(token)) {
                  if (Decider.lapse(grant, book, setting.clock().now()) == null) {
                    ended.put(token.hash(), token.id());
                  }
                  book.revoke(token);
                }
              }
              return Task.done();
            })
        .map(
            stored -> {
              for (String each : ended.values()) {
                events.emit("grant-revoked", "grantId", new JsonString(each));
              }
              return ended.size();
            });
  }

  /** Gives the grants that are neither expired nor revoked, soonest expiry first. */
  public Task<List<GrantStatus>> activeGrants() {
    return ledger.submit(
        true,
        book -> {
          List<GrantStatus> active = new ArrayList<>();
          double now = setting.clock().now();
          for (VerifiedChain grant : book.issued()) {
            if (Decider.lapse(grant, book, now) == null) {
              active.add(new GrantStatus(grant.leaf(), book.spending(grant.leaf())));
            }
          }
          return Task.of(active);
        });
  }
}
