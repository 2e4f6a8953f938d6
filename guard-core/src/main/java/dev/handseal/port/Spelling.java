package dev.handseal.port;

/** The host's own conversions between the texts that the formats use. */
public interface Spelling {
  /** Returns the bytes of well-formed base64url in lowercase hex. */
  String toHex(String base64);

  /** Returns the bytes of well-formed hex in unpadded base64url. */
  String fromHex(String hex);

  /** Returns a time as in {@code 2026-01-01T00:00:00.000Z}. */
  String timeText(double time);

  /** Returns the time that an RFC 3339 text names, or NaN. */
  double time(String text);
}
