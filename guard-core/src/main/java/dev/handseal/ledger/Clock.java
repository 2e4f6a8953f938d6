package dev.handseal.ledger;

/** The port for time. */
@FunctionalInterface
public interface Clock {
  /** Returns whole Unix milliseconds. */
  double now();
}
