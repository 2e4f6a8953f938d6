package dev.handseal.glyph.conformance;

import dev.handseal.BadInputException;
import java.io.IOException;

/** One check. It passes by returning, fails by {@link BadInputException}, and may {@link Skip}. */
record Check(String name, Body body) {
  @FunctionalInterface
  interface Body {
    void run(Probe server) throws IOException, InterruptedException;
  }

  /** The server lacks something optional that the check needs. */
  static final class Skip extends RuntimeException {
    private static final long serialVersionUID = 1;

    Skip(String why) {
      super(why);
    }
  }
}
