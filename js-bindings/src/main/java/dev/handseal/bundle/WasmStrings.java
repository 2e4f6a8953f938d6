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

  /**
   * They fill the module's one data segment, each as its count of characters and then its UTF-8.
   */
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
      int characters = number(in);
      int start = in.position();
      for (int i = 0; i < characters; i++) {
        int first = in.get() & 0xff;
        in.position(in.position() + (first < 0x80 ? 0 : first < 0xe0 ? 1 : 2));
      }
      strings.add(new String(module, start, in.position() - start, UTF_8));
    }
    return strings;
  }

  /** Reads unsigned LEB128. */
  private static int number(ByteBuffer in) {
    int low = in.get();
    return low >= 0 ? low : (low & 0x7f) | number(in) << 7;
  }
}
