package dev.handseal.jvm;

import dev.handseal.key.HexSigner;
import dev.handseal.key.Identity;
import dev.handseal.key.KeyText;
import java.util.Arrays;
import java.util.Base64;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** An Ed25519 key pair. Its {@code toString} shows only the public half. */
public final class KeyPair {
  private final String privateKey;
  private final String publicKey;

  private KeyPair(String privateKey) {
    byte[] point = new byte[Ed25519.PUBLIC_KEY_SIZE];
    Ed25519.generatePublicKey(rawKey(privateKey), 0, point, 0);
    this.privateKey = privateKey;
    this.publicKey = KeyText.PUBLIC_PREFIX + JvmHost.base64(point);
  }

  /** Makes a new pair. */
  public static KeyPair generate() {
    byte[] der = new byte[48];
    JvmHost.RANDOM.nextBytes(der);
    byte[] header = Base64.getUrlDecoder().decode(KeyText.PRIVATE_HEADER);
    System.arraycopy(header, 0, der, 0, header.length);
    return new KeyPair(JvmHost.base64(der));
  }

  /** Reads a PKCS#8 private key in base64url or PEM, and derives its public half. */
  public static KeyPair fromPrivateKey(String text) {
    return new KeyPair(KeyText.privateKey(text));
  }

  /** Both DER forms end with the key's 32 bytes. */
  static byte[] rawKey(String key) {
    byte[] der = Base64.getUrlDecoder().decode(key);
    return Arrays.copyOfRange(der, der.length - 32, der.length);
  }

  /** Returns the private key as PKCS#8 in base64url. */
  public String privateKey() {
    return privateKey;
  }

  /** Returns the public key as SPKI in base64url. */
  public String publicKey() {
    return publicKey;
  }

  /** Returns the name that this key signs under unless it is given another. */
  public String defaultId() {
    return Identity.defaultId(JvmHost.DEFAULT, publicKey);
  }

  /** Returns the signer of Glyph's documents. */
  public HexSigner hexSigner() {
    return new HexSigner(JvmHost.DEFAULT, JvmHost.DEFAULT.signer(privateKey), publicKey);
  }

  @Override
  public String toString() {
    return "KeyPair[" + publicKey + "]";
  }
}
