package dev.handseal.account;

import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.ledger.Book;

/**
 * What the pages of one enrolled key have told the server. It bears on that key's chains alone, so
 * no key can revoke another's grants or crowd out its revocations.
 *
 * @param revoked by the hash of a token or of its id, when it would have expired
 * @param before the page's time before which every root is revoked
 * @param ahead how far the page's clock is ahead of the server's
 */
public record PageWord(JsonObject revoked, double before, double ahead) {
  private static final String NAME = "page:";

  public static PageWord of(Book book, String publicKey) {
    JsonValue kept = book.value(name(book, publicKey));
    if (kept == null) {
      return new PageWord(JsonObject.empty(), 0, 0);
    }
    Members word = new Members("a page's record", kept);
    return new PageWord(
        word.object("revoked").json(),
        word.whole("before"),
        word.whole("ahead") - word.whole("behind"));
  }

  public void keep(Book book, String publicKey) {
    if (!equals(of(book, publicKey))) {
      book.keep(
          name(book, publicKey),
          JsonObject.builder()
              .put("revoked", revoked)
              .whole("before", before)
              .whole("ahead", Math.max(0, ahead))
              .whole("behind", Math.max(0, -ahead))
              .build());
    }
  }

  /** For a key that is no longer enrolled. Its page says it all again when it enrols. */
  static void forget(Book book, String publicKey) {
    book.drop(name(book, publicKey));
  }

  /** An ML-DSA key is longer than a database will index. */
  private static String name(Book book, String publicKey) {
    return NAME + book.shortName(publicKey);
  }
}
