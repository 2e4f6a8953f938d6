package dev.handseal.web.fallback;

import org.teavm.interop.Export;

/** Ed25519 as WebAssembly, for a browser whose WebCrypto lacks it. */
public final class Ed25519WasmPart {
  private Ed25519WasmPart() {}

  /** TeaVM compiles what a program's {@code main} reaches, and its exports. */
  public static void main(String[] arguments) {}

  /** Works on the {@link Buffers}. Returns the result's length, or 1 if a signature holds. */
  @Export(name = "run")
  public static int run(int operation) {
    return switch (operation) {
      case Buffers.PUBLIC_KEY -> Buffers.give(Ed25519Signer.publicKey(Buffers.key()));
      case Buffers.SIGN -> Buffers.give(Ed25519Signer.sign(Buffers.key(), Buffers.message()));
      default ->
          Ed25519Signer.verify(Buffers.key(), Buffers.message(), Buffers.signature()) ? 1 : 0;
    };
  }
}
