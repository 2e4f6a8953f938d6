package dev.handseal.web.fallback;

import org.teavm.interop.Export;

/**
 * The border of a signer in WebAssembly. Only numbers cross it. The caller fills the buffers, calls
 * the signer's {@code run}, and reads any result from the last of them.
 */
public final class Buffers {
  /** The operations of {@code run}. Any other verifies. */
  static final int PUBLIC_KEY = 0;

  static final int SIGN = 1;

  private static final byte[][] ALL = new byte[3][0];

  private Buffers() {}

  @Export(name = "size")
  public static void size(int buffer, int length) {
    ALL[buffer] = new byte[length];
  }

  @Export(name = "put")
  public static void put(int buffer, int at, int value) {
    ALL[buffer][at] = (byte) value;
  }

  @Export(name = "get")
  public static int get(int at) {
    return ALL[2][at];
  }

  static byte[] key() {
    return ALL[0];
  }

  static byte[] message() {
    return ALL[1];
  }

  static byte[] signature() {
    return ALL[2];
  }

  /** Leaves a result to be read, and returns its length. */
  static int give(byte[] result) {
    ALL[2] = result;
    return result.length;
  }
}
