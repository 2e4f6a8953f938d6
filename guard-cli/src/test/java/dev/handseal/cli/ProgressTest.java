package dev.handseal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private static String shown(boolean onTerminal) {
    StringWriter out = new StringWriter();
    try (Progress progress = new Progress(new PrintWriter(out), onTerminal)) {
      IntStream.rangeClosed(1, 25_000).forEach(progress::count);
    }
    return out.toString();
  }

  @Test
  void aTerminalSeesACountThatIsWipedAndAPipeSeesNothing() {
    assertEquals("10,000 receipts\r20,000 receipts\r" + " ".repeat(15) + "\r", shown(true));
    assertEquals("", shown(false));
  }
}
