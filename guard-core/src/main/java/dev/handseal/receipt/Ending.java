package dev.handseal.receipt;

import dev.handseal.json.JsonObject;
import dev.handseal.json.Words;
import org.jspecify.annotations.Nullable;

/**
 * How an allowed call ended.
 *
 * @param outcome {@link #RETURNED}, {@link #THREW} or {@link #RELEASED}
 * @param outputHash the hash of what the handler returned, if that has a JSON form
 */
public record Ending(String outcome, @Nullable String outputHash) {
  public static final String RETURNED = "returned";
  public static final String THREW = "threw";
  public static final String RELEASED = "released";

  /** Reads what {@link #note()} wrote. Returns null for anything else. */
  public static @Nullable Ending read(@Nullable String note) {
    int space = note == null ? -1 : note.indexOf(' ');
    if (note == null || space < 0) {
      return null;
    }
    String outcome = note.substring(0, space);
    String hash = note.substring(space + 1);
    boolean valid = Words.has(RETURNED + " " + THREW + " " + RELEASED, outcome);
    for (int i = 0; valid && i < hash.length(); i++) {
      char c = hash.charAt(i);
      valid = hash.length() == 64 && c >= '0' && c <= 'f';
    }
    return valid ? new Ending(outcome, hash.isEmpty() ? null : hash) : null;
  }

  /** Returns the text that is kept until a receipt carries this ending. */
  public String note() {
    return outcome + " " + (outputHash == null ? "" : outputHash);
  }

  public JsonObject json(double seq) {
    return JsonObject.builder()
        .text("outcome", outcome)
        .text("outputHash", outputHash)
        .whole("seq", seq)
        .build();
  }
}
