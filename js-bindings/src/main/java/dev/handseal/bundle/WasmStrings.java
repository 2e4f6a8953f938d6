package dev.handseal.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads the string constants out of a module that TeaVM compiled to WebAssembly. */
final class WasmStrings {
  private static final int HEADER_BYTES = 8;
  private static final int DATA_SECTION = 11;

  private WasmStrings() {}

  /** They fill the module's one data segment, each as its length and then its UTF-8 bytes. */
  static List<String> of(byte[] module) {
    ByteBuffer in = ByteBuffer.wrap(module).position(HEADER_BYTES);
    while (in.get() != DATA_SECTION) {
      int size = number(in);
      in.position(in.position() + size);
    }
    number(in);
    // One segment, for memory 0, at the address that "i32.const 0; end" gives.
    Syntax.require(number(in) == 1 && in.getInt() == 0x0041000b, "one data segment at address 0");
    int size = number(in);
    in.limit(in.position() + size);
    List<String> strings = new ArrayList<>();
    while (in.hasRemaining()) {
      byte[] text = new byte[number(in)];
      in.get(text);
      strings.add(new String(text, UTF_8));
    }
    return strings;
  }

  /** Reads unsigned LEB128. */
  private static int number(ByteBuffer in) {
    int low = in.get();
    return low >= 0 ? low : (low & 0x7f) | number(in) << 7;
  }
}
