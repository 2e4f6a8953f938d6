package dev.handseal.receipt;

import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * Whether a chain holds.
 *
 * @param length how many receipts were given
 * @param brokenAt the {@code seq} at which it first fails, or -1 if no receipt is at fault
 * @param reason {@code seq-mismatch}, {@code prev-hash-mismatch}, {@code bad-signature}, {@code
 *     truncated}, {@code bad-checkpoint} or {@code checkpoint-pruned}; null if it holds
 */
public record ChainVerdict(int length, int brokenAt, @Nullable String reason) {
  public boolean ok() {
    return reason == null;
  }

  /** Returns 7h3's result object. */
  public JsonObject json() {
    return JsonObject.builder()
        .flag("ok", ok())
        .whole("length", length)
        .orNull("brokenAt", brokenAt < 0 ? null : JsonNumber.whole(brokenAt))
        .text("reason", reason)
        .build();
  }
}
