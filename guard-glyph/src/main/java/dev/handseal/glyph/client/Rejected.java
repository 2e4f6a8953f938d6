package dev.handseal.glyph.client;

import dev.handseal.json.JsonString;

/** The client's own refusal: of a tool before any call, or of the answer after one. */
public final class Rejected extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;

  Rejected(String tool, String reason, String detail) {
    super(JsonString.quote(tool) + " (" + reason + "): " + detail);
    this.reason = reason;
  }

  /** Returns a code such as {@code not-approved}. Only after {@code bad-receipt} did a call run. */
  public String reason() {
    return reason;
  }
}
