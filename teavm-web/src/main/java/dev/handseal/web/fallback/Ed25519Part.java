package dev.handseal.web.fallback;

import dev.handseal.web.js.Js;
import dev.handseal.web.js.SharedBytes;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;

/**
 * Ed25519 for a browser whose WebCrypto lacks it, and that runs no WebAssembly. It is a program of
 * its own, since it is large and slows other array code in the same bundle.
 */
public final class Ed25519Part {
  private Ed25519Part() {}

  /**
   * Sets {@code publicKey(seed)}, {@code sign(seed, message)} and {@code verify(key, message,
   * signature)}.
   */
  @JSExport
  public static void install(JSObject target) {
    Js.set(
        target,
        "publicKey",
        Js.function(
            (self, seed, b, c) -> SharedBytes.view(Ed25519Signer.publicKey(SharedBytes.of(seed)))));
    Js.set(
        target,
        "sign",
        Js.function(
            (self, seed, message, c) ->
                SharedBytes.view(
                    Ed25519Signer.sign(SharedBytes.of(seed), SharedBytes.of(message)))));
    Js.set(
        target,
        "verify",
        Js.function(
            (self, key, message, signature) ->
                Js.of(
                    Ed25519Signer.verify(
                        SharedBytes.of(key), SharedBytes.of(message), SharedBytes.of(signature)))));
  }
}
