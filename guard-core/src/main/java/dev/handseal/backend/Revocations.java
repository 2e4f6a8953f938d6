package dev.handseal.backend;

import dev.handseal.Table;
import dev.handseal.grant.Token;
import dev.handseal.guard.Presented;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.ledger.Book;
import dev.handseal.ledger.Tally;
import java.util.ArrayList;
import java.util.List;

/** A page's revocations on their way to its server, as {@code [{key, until, id?}]}. */
public final class Revocations {
  private Revocations() {}

  /** Returns those that still matter. They are all sent each time, so none can be lost. */
  public static JsonArray live(Book book, double now) {
    List<JsonValue> revoked = new ArrayList<>();
    for (Tally tally : book.tallies()) {
      if (tally.revoked() && now < tally.until()) {
        revoked.add(
            JsonObject.builder()
                .text("key", tally.key)
                .whole("until", tally.until())
                .text("id", tally.id().isEmpty() ? null : tally.id())
                .build());
      }
    }
    return new JsonArray(revoked);
  }

  /** Reads a list. A key is a hash, so that it can name nothing but a token or a token's id. */
  static List<Members> read(JsonArray given) {
    List<Members> revocations = new ArrayList<>();
    for (JsonValue item : given.items()) {
      Members revocation = new Members("a revocation", item).only("key until id");
      String key = revocation.text("key");
      boolean isHash = key.length() == 64;
      for (int i = 0; isHash && i < key.length(); i++) {
        isHash = "0123456789abcdef".indexOf(key.charAt(i)) >= 0;
      }
      if (!isHash) {
        throw revocation.wrong("key", "a hash");
      }
      revocation.whole("until");
      if (("" + revocation.optionalText("id")).length() > Token.MAX_ID_LENGTH) {
        throw revocation.wrong("id", "at most 256 characters");
      }
      revocations.add(revocation);
    }
    return revocations;
  }

  /** Applies them, and answers false if the account has no room for them all. */
  static boolean apply(Book book, List<Members> revocations, double now, Table<String> ended) {
    for (Members revocation : revocations) {
      String key = revocation.text("key");
      if (book.find(key) == null && !book.makeRoom(2 * Presented.MAX_TALLIES, now)) {
        return false;
      }
      String id = revocation.optionalText("id");
      if (!book.tally(key, id == null ? "" : id, revocation.whole("until")).revoked()) {
        book.markRevoked(key);
        if (id != null) {
          ended.put(key, id);
        }
      }
    }
    return true;
  }
}
