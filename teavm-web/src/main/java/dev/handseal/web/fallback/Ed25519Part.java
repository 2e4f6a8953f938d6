package dev.handseal.web.fallback;

import dev.handseal.web.js.Js;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;

/**
 * Ed25519 for a browser whose WebCrypto lacks it. It is a program of its own, loaded on first need,
 * since it is large and slows other array code in the same bundle.
 */
public final class Ed25519Part {
  private Ed25519Part() {}

  /**
   * Sets {@code publicKey(seed)}, {@code sign(seed, message)} and {@code verify(key, message,
   * signature)}.
   */
  @JSExport
  public static void install(JSObject target) {
    Js.set(target, "publicKey", Js.function((self, seed, b, c) -> publicKey(Js.bytes(seed))));
    Js.set(
        target,
        "sign",
        Js.function((self, seed, message, c) -> sign(Js.bytes(seed), Js.bytes(message))));
    Js.set(
        target,
        "verify",
        Js.function(
            (self, key, message, signature) ->
                verify(Js.bytes(key), Js.bytes(message), Js.bytes(signature))));
  }

  private static JSObject publicKey(byte[] seed) {
    byte[] point = new byte[Ed25519.PUBLIC_KEY_SIZE];
    Ed25519.generatePublicKey(seed, 0, point, 0);
    return Js.of(point);
  }

  private static JSObject sign(byte[] seed, byte[] message) {
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    Ed25519.sign(seed, 0, message, 0, message.length, signature, 0);
    return Js.of(signature);
  }

  private static JSObject verify(byte[] key, byte[] message, byte[] signature) {
    return Js.of(Ed25519.verify(signature, 0, key, 0, message, 0, message.length));
  }
}
