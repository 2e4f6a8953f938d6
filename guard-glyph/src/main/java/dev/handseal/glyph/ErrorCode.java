package dev.handseal.glyph;

import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;

/** The protocol's errors, each with its HTTP status. */
public enum ErrorCode {
  MALFORMED_JSON(400),
  VALIDATION_FAILED(400),
  UNAUTHORIZED(401),
  KEY_REVOKED(401),
  INSUFFICIENT_SCOPE(403),
  CONFIRMATION_REQUIRED(403),
  INVALID_CONFIRMATION(403),
  NOT_FOUND(404),
  PAYLOAD_TOO_LARGE(413),
  PROTOCOL_VERSION_UNSUPPORTED(426),
  RATE_LIMITED(429),
  INTERNAL_ERROR(500),
  HANDLER_ERROR(502),
  OUTPUT_VALIDATION_FAILED(502),
  CONFIRMATION_BACKLOG_FULL(503),
  HANDLER_TIMEOUT(504);

  private final int status;

  ErrorCode(int status) {
    this.status = status;
  }

  public int status() {
    return status;
  }

  public GlyphError error(String message) {
    return error(message, JsonObject.empty());
  }

  public GlyphError error(String message, JsonValue details) {
    return new GlyphError(status, name(), message, details, null);
  }
}
