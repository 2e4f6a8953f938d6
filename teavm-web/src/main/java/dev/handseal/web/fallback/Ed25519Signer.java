package dev.handseal.web.fallback;

import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.bouncycastle.util.Arrays;

/** Bouncy Castle's Ed25519 on plain arrays, for both forms of the fallback. */
final class Ed25519Signer {
  /** The last seed, and its public key, which takes as long to derive as a signature. */
  private static byte[] lastSeed = new byte[0];

  private static byte[] lastPoint = new byte[0];

  private Ed25519Signer() {}

  static byte[] publicKey(byte[] seed) {
    byte[] point = new byte[Ed25519.PUBLIC_KEY_SIZE];
    Ed25519.generatePublicKey(seed, 0, point, 0);
    return point;
  }

  static byte[] sign(byte[] seed, byte[] message) {
    if (!Arrays.constantTimeAreEqual(lastSeed, seed)) {
      lastPoint = publicKey(seed);
      lastSeed = Arrays.clone(seed);
    }
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    Ed25519.sign(seed, 0, lastPoint, 0, message, 0, message.length, signature, 0);
    return signature;
  }

  static boolean verify(byte[] key, byte[] message, byte[] signature) {
    return Ed25519.verify(signature, 0, key, 0, message, 0, message.length);
  }
}
