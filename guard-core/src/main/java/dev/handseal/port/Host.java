package dev.handseal.port;

import dev.handseal.async.Task;
import dev.handseal.json.JsonValue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A runtime: its cryptography, its pattern engine, its JSON parser and its way of taking turns. */
public interface Host extends Crypto, Patterns, Parts, Spelling {
  /** Parses JSON text, refusing a duplicate key. */
  JsonValue parse(String text);

  /** Returns JSON text indented by two spaces. */
  String indent(JsonValue value);

  /**
   * Lets a page's other work run for at least this long. Where every port blocks, it is over at
   * once.
   */
  Task<Boolean> pause(double milliseconds);

  /** Runs the work while no other thread does so for the same owner. */
  <T extends @Nullable Object> T exclusively(Object owner, Supplier<T> work);
}
