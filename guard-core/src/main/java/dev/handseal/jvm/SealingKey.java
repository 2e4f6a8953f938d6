package dev.handseal.jvm;

import dev.handseal.envelope.Sealing;
import org.bouncycastle.math.ec.rfc7748.X25519;

/** An X25519 key pair, for which messages are sealed. Each half is 32 bytes in base64url. */
public final class SealingKey {
  private final String privateKey;
  private final String publicKey;

  private SealingKey(byte[] scalar) {
    byte[] point = new byte[X25519.POINT_SIZE];
    X25519.generatePublicKey(scalar, 0, point, 0);
    privateKey = JvmHost.base64(scalar);
    publicKey = JvmHost.base64(point);
  }

  public static SealingKey generate() {
    byte[] scalar = new byte[X25519.SCALAR_SIZE];
    X25519.generatePrivateKey(JvmHost.RANDOM, scalar);
    return new SealingKey(scalar);
  }

  public static SealingKey fromPrivateKey(String text) {
    return new SealingKey(JvmCiphers.bytes(Sealing.key(text)));
  }

  public String privateKey() {
    return privateKey;
  }

  public String publicKey() {
    return publicKey;
  }
}
