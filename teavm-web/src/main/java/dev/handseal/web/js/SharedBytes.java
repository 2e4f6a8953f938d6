package dev.handseal.web.js;

import org.teavm.jso.JSBody;
import org.teavm.jso.JSByRef;
import org.teavm.jso.JSObject;

/**
 * Bytes that Java and JavaScript both see, without a copy. WebAssembly must not reach this class.
 */
public final class SharedBytes {
  private SharedBytes() {}

  public static byte[] of(JSObject view) {
    return signed(view);
  }

  public static JSObject view(byte[] bytes) {
    return unsigned(bytes);
  }

  @JSByRef
  @JSBody(
      params = "view",
      script = "return new Int8Array(view.buffer, view.byteOffset, view.length);")
  private static native byte[] signed(JSObject view);

  @JSBody(
      params = "bytes",
      script = "return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);")
  private static native JSObject unsigned(@JSByRef byte[] bytes);
}
