package dev.handseal.ledger;

import dev.handseal.BadInputException;
import dev.handseal.Table;
import dev.handseal.async.Task;
import dev.handseal.grant.Spending;
import dev.handseal.grant.Token;
import dev.handseal.grant.VerifiedChain;
import dev.handseal.json.JsonLiteral;
import dev.handseal.json.Members;
import dev.handseal.key.VerifyingKey;
import dev.handseal.port.Host;
import dev.handseal.store.Change;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The grants that one account has issued, each verified once, with what has become of them. */
final class Grants {
  /** One grant record. */
  static final class Row {
    final VerifiedChain chain;
    Spending spending = Spending.none();
    boolean revoked;

    Row(VerifiedChain chain) {
      this.chain = chain;
    }

    void writeTo(Change change) {
      // Joined as text, since every charge rewrites the record and the token never changes.
      change.grants.put(
          chain.leaf().hash(),
          "{\"revoked\":"
              + JsonLiteral.of(revoked)
              + ",\"spending\":"
              + spending.text()
              + ",\"token\":"
              + chain.leaf().json().canonical()
              + "}");
    }
  }

  /** Soonest expiry first, and then by id, so that every tab and runtime charges the same one. */
  final List<VerifiedChain> issued = new ArrayList<>();

  /** Those of {@link #issued} that serve a call without being presented. */
  final List<VerifiedChain> held = new ArrayList<>();

  boolean holdsForgery;

  private final String issuer;
  private final Table<Row> rows = new Table<>();

  Grants(String issuer) {
    this.issuer = issuer;
  }

  /** Reads stored records. A token that {@code known} has verified is not verified again. */
  Task<Boolean> read(Host host, List<String> records, VerifyingKey key, @Nullable Grants known) {
    return Task.each(
        records,
        text ->
            Task.start(() -> readOne(host, text, key, known))
                .then(
                    Task::of,
                    failure -> {
                      holdsForgery = true;
                      return failure instanceof BadInputException
                          ? Task.done()
                          : Task.failed(failure);
                    }));
  }

  private Task<Boolean> readOne(Host host, String text, VerifyingKey key, @Nullable Grants known) {
    Members stored = new Members("a stored grant", host.parse(text));
    Token token = new Token(host, stored.json().get("token"));
    Spending spending = Spending.read(stored.json().get("spending"));
    boolean revoked = stored.flag("revoked", true);
    Row seen = known == null ? null : known.row(token.hash());
    return (seen == null ? VerifiedChain.verifyRoot(token, key) : Task.of(seen.chain))
        .map(
            chain -> {
              Row row = add(chain);
              row.spending = spending;
              row.revoked = revoked;
              return true;
            });
  }

  Row add(VerifiedChain chain) {
    Row row = new Row(chain);
    // Guards for several origins may share a key, and so a ledger, but not their grants.
    if (rows.put(chain.leaf().hash(), row) && issuer.equals(chain.link(0).json().text("issuer"))) {
      insert(issued, chain);
      if (!chain.leaf().mustBePresented()) {
        insert(held, chain);
      }
    }
    return row;
  }

  @Nullable Row row(String tokenHash) {
    return rows.get(tokenHash);
  }

  private static void insert(List<VerifiedChain> ordered, VerifiedChain chain) {
    int place = ordered.size();
    while (place > 0 && comesBefore(chain.leaf(), ordered.get(place - 1).leaf())) {
      place--;
    }
    ordered.add(place, chain);
  }

  private static boolean comesBefore(Token a, Token b) {
    return a.expiresAt() == b.expiresAt()
        ? a.id().compareTo(b.id()) < 0
        : a.expiresAt() < b.expiresAt();
  }
}
