package dev.handseal.json;

import org.jspecify.annotations.Nullable;

/** {@code true}, {@code false} or {@code null}. There is one instance of each. */
public final class JsonLiteral extends JsonValue {
  public static final JsonLiteral TRUE = new JsonLiteral("true");
  public static final JsonLiteral FALSE = new JsonLiteral("false");
  public static final JsonLiteral NULL = new JsonLiteral("null");

  private final String text;

  private JsonLiteral(String text) {
    this.text = text;
  }

  public static JsonLiteral of(boolean value) {
    return value ? TRUE : FALSE;
  }

  /** Returns whether the value is present and is {@code true}. */
  public static boolean isTrue(@Nullable JsonValue value) {
    return value instanceof JsonLiteral literal && literal.text.charAt(0) == 't';
  }

  /** Returns whether the value is present and is {@code false}. */
  public static boolean isFalse(@Nullable JsonValue value) {
    return value instanceof JsonLiteral literal && literal.text.charAt(0) == 'f';
  }

  /** Returns whether the value is present and is {@code null}. */
  public static boolean isNull(@Nullable JsonValue value) {
    return value instanceof JsonLiteral literal && literal.text.charAt(0) == 'n';
  }

  @Override
  void write(StringBuilder out, boolean sorted) {
    out.append(text);
  }
}
