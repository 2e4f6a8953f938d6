package dev.handseal.account;

import dev.handseal.json.JsonObject;
import dev.handseal.ledger.Book;
import java.util.ArrayList;
import java.util.List;

/**
 * The session keys that a server has bound to one user.
 *
 * @param keyIds by public key, the name that it signs under; the oldest enrolment first
 */
public record EnrolledKeys(JsonObject keyIds) {
  private static final String NAME = "keys";
  private static final int MAX_KEYS = 32;

  public static EnrolledKeys of(Book book) {
    return new EnrolledKeys(
        book.value(NAME) instanceof JsonObject kept ? kept : JsonObject.empty());
  }

  public boolean has(String publicKey) {
    return keyIds.has(publicKey);
  }

  /** Returns the public keys that sign under this name. */
  List<String> named(String keyId) {
    List<String> keys = new ArrayList<>();
    for (int i = 0; i < keyIds.size(); i++) {
      if (keyId.equals(keyIds.text(keyIds.name(i)))) {
        keys.add(keyIds.name(i));
      }
    }
    return keys;
  }

  /** Adds a key. Past 32 the oldest goes, and its page has to enrol again. */
  public void add(Book book, String publicKey, String keyId) {
    JsonObject others = keyIds.without(publicKey);
    JsonObject.Builder kept = JsonObject.builder();
    for (int i = others.size() < MAX_KEYS ? 0 : 1; i < others.size(); i++) {
      kept.put(others.name(i), others.value(i));
    }
    if (others.size() >= MAX_KEYS) {
      PageWord.forget(book, others.name(0));
    }
    book.keep(NAME, kept.text(publicKey, keyId).build());
  }

  /** Removes a key, and returns whether it was there. */
  public boolean remove(Book book, String publicKey) {
    book.keep(NAME, keyIds.without(publicKey));
    PageWord.forget(book, publicKey);
    return has(publicKey);
  }
}
