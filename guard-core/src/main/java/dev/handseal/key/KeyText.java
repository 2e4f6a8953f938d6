package dev.handseal.key;

import dev.handseal.BadInputException;

/** The text of Ed25519 keys and signatures: DER (RFC 8410) in unpadded base64url. */
public final class KeyText {
  /** The DER before the 32 bytes of a public key, which ends on a base64 boundary. */
  public static final String PUBLIC_PREFIX = "MCowBQYDK2VwAyEA";

  /** The DER before the 32 bytes of a private key. Its last character is shared with them. */
  public static final String PRIVATE_HEADER = "MC4CAQAwBQYDK2VwBCIEIA";

  private static final String ALPHABET =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

  private KeyText() {}

  /** Returns the one spelling of a public key given as base64url, base64 or PEM. */
  public static String publicKey(String text) {
    return read(text, "public key", PUBLIC_PREFIX, 44, "SPKI");
  }

  /** Returns the one spelling of a private key given as base64url, base64 or PEM. */
  public static String privateKey(String text) {
    return read(text, "private key", PRIVATE_HEADER, 48, "PKCS#8");
  }

  /** Returns whether this is the one spelling of a signature; another would hash differently. */
  static boolean isSignature(String text) {
    return spells(text, 64);
  }

  private static String read(String text, String what, String prefix, int bytes, String format) {
    StringBuilder bare = new StringBuilder();
    boolean inArmor = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (text.startsWith("-----BEGIN ", i) || text.startsWith("-----END ", i)) {
        inArmor = true;
      } else if (c == '\n') {
        inArmor = false;
      } else if (!inArmor && c > ' ' && c != '=' && c != 0xFEFF) {
        bare.append(c == '+' ? '-' : c == '/' ? '_' : c);
      }
    }
    String key = bare.toString();
    if (!spells(key, bytes) || !hasHeader(key, prefix)) {
      // The text itself stays out of the message: it may be a private key in the wrong place.
      throw new BadInputException(
          "the " + what + " is not an Ed25519 " + what + " (" + format + " in base64url or PEM)");
    }
    return key;
  }

  private static boolean hasHeader(String key, String header) {
    int last = header.length() - 1;
    int keyBits = header.length() * 6 % 8;
    return key.startsWith(header.substring(0, last))
        && ALPHABET.indexOf(key.charAt(last)) >> keyBits
            == ALPHABET.indexOf(header.charAt(last)) >> keyBits;
  }

  private static boolean spells(String text, int bytes) {
    if (text.length() != (bytes * 4 + 2) / 3) {
      return false;
    }
    int last = 0;
    for (int i = 0; i < text.length() && last >= 0; i++) {
      last = ALPHABET.indexOf(text.charAt(i));
    }
    int spareBits = text.length() * 6 - bytes * 8;
    return last >= 0 && last % (1 << spareBits) == 0;
  }
}
