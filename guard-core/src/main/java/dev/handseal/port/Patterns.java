package dev.handseal.port;

import org.jspecify.annotations.Nullable;

/** The host's regular expressions, in ECMAScript's dialect. */
public interface Patterns {
  /** A compiled pattern. */
  @FunctionalInterface
  interface Pattern {
    /** Returns whether it matches anywhere, spending from the budget if the engine can count. */
    boolean find(String text, Budget budget);
  }

  /** Returns the compiled pattern, or null if the source is not one that this host can judge. */
  @Nullable Pattern pattern(String source);
}
