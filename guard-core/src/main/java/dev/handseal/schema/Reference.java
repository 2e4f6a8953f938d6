package dev.handseal.schema;

import dev.handseal.json.JsonValue;
import dev.handseal.json.Pointer;
import org.jspecify.annotations.Nullable;

/** A local {@code $ref}: a JSON Pointer (RFC 6901) in a URI fragment. */
public final class Reference {
  private Reference() {}

  /** Returns the value that the reference names, or null if it is not local or names nothing. */
  public static @Nullable JsonValue resolve(JsonValue root, String reference) {
    String path = reference.equals("#") || reference.startsWith("#/") ? decode(reference) : null;
    return path == null ? null : new Pointer(path.substring(1)).find(root);
  }

  /** Undoes percent-encoding. Returns null for a malformed escape or one outside the BMP. */
  private static @Nullable String decode(String text) {
    StringBuilder out = new StringBuilder();
    int unit = 0;
    int bytesLeft = 0;
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) != '%') {
        out.append(text.charAt(i));
        continue;
      }
      int octet = i + 2 < text.length() ? hex(text.charAt(++i)) << 4 | hex(text.charAt(++i)) : -1;
      if (octet < 0 || octet >= 0xF0) {
        return null;
      }
      if (bytesLeft > 0) {
        unit = unit << 6 | (octet & 0x3F);
        bytesLeft--;
      } else {
        bytesLeft = octet < 0x80 ? 0 : octet < 0xE0 ? 1 : 2;
        unit = bytesLeft == 0 ? octet : octet & 0x1F;
      }
      if (bytesLeft == 0) {
        out.append((char) unit);
      }
    }
    return out.toString();
  }

  private static int hex(char digit) {
    return Math.max("0123456789abcdef".indexOf(digit), "0123456789ABCDEF".indexOf(digit));
  }
}
