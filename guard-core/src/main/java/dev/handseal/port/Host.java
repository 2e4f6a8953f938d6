package dev.handseal.port;

import dev.handseal.async.Task;
import dev.handseal.json.JsonValue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A runtime: its cryptography, its pattern engine, its JSON parser and its way of taking turns. */
public interface Host extends Crypto, Patterns {
  /** Parses JSON text, refusing a duplicate key. */
  JsonValue parse(String text);

  /** Lets other work run, where long work would hold up a page. */
  Task<Boolean> pause();

  /** Runs the work while no other thread does so for the same owner. */
  <T extends @Nullable Object> T exclusively(Object owner, Supplier<T> work);
}
