package dev.handseal.cli;

import java.io.PrintWriter;
import java.util.Locale;

/** A count of receipts on one line of a terminal, which is wiped at the end. */
final class Progress implements AutoCloseable {
  private static final int STEP = 10_000;

  private final PrintWriter out;
  private final boolean onTerminal;
  private int widest;

  Progress(PrintWriter out, boolean onTerminal) {
    this.out = out;
    this.onTerminal = onTerminal;
  }

  void count(int receipts) {
    if (onTerminal && receipts % STEP == 0) {
      show(String.format(Locale.ROOT, "%,d receipts", receipts));
    }
  }

  private void show(String line) {
    widest = Math.max(widest, line.length());
    out.print(line + " ".repeat(widest - line.length()) + "\r");
    out.flush();
  }

  @Override
  public void close() {
    if (widest > 0) {
      show("");
    }
  }
}
