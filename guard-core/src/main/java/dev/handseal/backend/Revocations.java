package dev.handseal.backend;

import dev.handseal.Table;
import dev.handseal.account.Links;
import dev.handseal.account.PageWord;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.ledger.Book;
import dev.handseal.ledger.Tally;
import java.util.ArrayList;
import java.util.List;

/** What a page has revoked, on its way to the server and into the server's {@link PageWord}. */
public final class Revocations {
  private static final int MAX = 4096;

  private final List<Members> revoked = new ArrayList<>();
  private final double before;
  private final double pageTime;

  /** Reads {@code {revoked: [{key, until, id?}], revokedBefore, time}}. */
  public Revocations(Members told) {
    before = told.whole("revokedBefore");
    pageTime = told.whole("time");
    for (JsonValue item : told.array("revoked").items()) {
      Members revocation = new Members("a revocation", item).only("key until id");
      if (revocation.text("key").length() != 64) {
        throw revocation.wrong("key", "a hash");
      }
      revocation.whole("until");
      revocation.optionalText("id");
      revoked.add(revocation);
    }
  }

  /**
   * Returns {@code {revoked, revokedBefore}} with all that still matters. It is all sent each time,
   * so none can be lost. One past the limit is enough to end the key, and keeps the request small.
   *
   * @param sharedKey whether the key may have signed roots that this ledger has not seen
   */
  public static JsonObject live(Book book, double now, boolean sharedKey) {
    List<JsonValue> revoked = new ArrayList<>();
    for (Tally tally : book.tallies()) {
      if (tally.revoked()
          && now < tally.until()
          && revoked.size() <= MAX
          && !Links.fallsWithItsRoot(book, tally)) {
        revoked.add(
            JsonObject.builder()
                .text("key", tally.key)
                .whole("until", tally.until())
                .text("id", tally.issued == null ? null : tally.issued.leaf().id())
                .build());
      }
    }
    // A grant of the same millisecond may have come after. One that came before is in the list.
    return JsonObject.builder()
        .list("revoked", revoked)
        .whole("revokedBefore", sharedKey ? Math.max(0, book.revokedBefore() - 1) : 0)
        .build();
  }

  /** Adds these to what the key's pages said before. Answers false if that is more than is kept. */
  boolean apply(Book book, String publicKey, double now, Table<String> ended) {
    PageWord known = PageWord.of(book, publicKey);
    Table<JsonNumber> all = new Table<>();
    for (int i = 0; i < known.revoked().size(); i++) {
      // Kept for a day more, as a grant is.
      if (known.revoked().value(i) instanceof JsonNumber until
          && now < until.value() + Book.DAY_MS) {
        all.put(known.revoked().name(i), until);
      }
    }
    for (Members revocation : revoked) {
      JsonNumber earlier = all.get(revocation.text("key"));
      all.put(
          revocation.text("key"),
          JsonNumber.whole(
              Math.max(revocation.whole("until"), earlier == null ? 0 : earlier.value())));
      if (earlier == null && revocation.has("id")) {
        ended.put(revocation.text("key"), revocation.text("id"));
      }
    }
    if (all.size() > MAX) {
      return false;
    }
    JsonObject.Builder merged = JsonObject.builder();
    all.keys().forEach(key -> merged.put(key, all.get(key)));
    // Less than this is the network's delay, which is not worth a write.
    double ahead = Math.abs(pageTime - now - known.ahead()) < 2000 ? known.ahead() : pageTime - now;
    new PageWord(merged.build(), Math.max(before, known.before()), ahead).keep(book, publicKey);
    return true;
  }
}
