package dev.handseal.glyph;

import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An error answer of a Glyph server. */
public final class GlyphError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;
  private final String code;
  private final String text;
  private final transient JsonValue details;
  private final @Nullable Duration retryAfter;

  public GlyphError(
      int status, String code, String text, JsonValue details, @Nullable Duration retryAfter) {
    super(code + ": " + text);
    this.status = status;
    this.code = code;
    this.text = text;
    this.details = details;
    this.retryAfter = retryAfter;
  }

  public int status() {
    return status;
  }

  /** Returns the name of an {@link ErrorCode}, or whatever else the server sent. */
  public String code() {
    return code;
  }

  public boolean is(ErrorCode expected) {
    return code.equals(expected.name());
  }

  /** Returns the details, or an empty object. */
  public JsonValue details() {
    return details;
  }

  /** Returns how long the server asks to be left alone. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  public GlyphError retryAfter(Duration wait) {
    return new GlyphError(status, code, text, details, wait);
  }

  /** Returns the answer's body. */
  public JsonObject json() {
    JsonObject error =
        JsonObject.builder()
            .text("code", code)
            .text("message", text)
            .put("details", details.equals(JsonObject.empty()) ? null : details)
            .build();
    return JsonObject.builder().put("error", error).build();
  }
}
