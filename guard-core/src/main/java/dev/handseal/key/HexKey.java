package dev.handseal.key;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.json.JsonObject;
import dev.handseal.port.Crypto;
import dev.handseal.port.Host;
import org.jspecify.annotations.Nullable;

/** A public key as Glyph writes it: its 32 bytes in lowercase hex. */
public final class HexKey {
  private final Host host;
  private final String text;
  private Crypto.@Nullable Verifier verifier;

  public HexKey(Host host, String text) {
    if (!isHex(text, 64)) {
      throw new BadInputException("a Glyph key must be 64 hex digits in lower case");
    }
    this.host = host;
    this.text = text;
  }

  /** Reads a public key in either format's spelling. */
  public static HexKey of(Host host, String key) {
    return new HexKey(
        host,
        isHex(key, 64)
            ? key
            : host.toHex(KeyText.publicKey(key).substring(KeyText.PUBLIC_PREFIX.length())));
  }

  /** Returns whether the text is so many hex digits in lower case. */
  public static boolean isHex(String text, int length) {
    boolean hex = text.length() == length;
    for (int i = 0; hex && i < length; i++) {
      char c = text.charAt(i);
      hex = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f');
    }
    return hex;
  }

  public String text() {
    return text;
  }

  /** Returns the key as SPKI in base64url. */
  public String spki() {
    return KeyText.PUBLIC_PREFIX + host.fromHex(text);
  }

  public String fingerprint() {
    return host.sha256(text);
  }

  /** Checks a signature over a text. Glyph signs a hash as its hex digits. */
  public Task<Boolean> verify(String message, @Nullable String signature) {
    if (signature == null || !isHex(signature, 128)) {
      return Task.of(false);
    }
    if (verifier == null) {
      verifier = host.verifier(spki());
    }
    return verifier.verify(message, host.fromHex(signature));
  }

  /** Checks a document whose {@code signature} is over the hash of its other members. */
  public Task<Boolean> verify(JsonObject document) {
    return verify(host.sha256(VerifyingKey.signedText(document)), document.text("signature"));
  }
}
