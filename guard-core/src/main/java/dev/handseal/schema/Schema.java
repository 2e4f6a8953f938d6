package dev.handseal.schema;

import dev.handseal.BadInputException;
import dev.handseal.json.JsonValue;
import dev.handseal.port.Patterns;
import org.jspecify.annotations.Nullable;

/** A schema that can be judged in full. */
public final class Schema {
  private final Node root;
  private final boolean patternsAssert;
  private final boolean patternsSelect;

  /**
   * Reads a schema, or throws {@link BadInputException} with the keyword that cannot be judged.
   *
   * @param patternsAssert false to let no input fail for the keyword "pattern"
   */
  public Schema(JsonValue schema, Patterns patterns, boolean patternsAssert) {
    SchemaReader reader = new SchemaReader(schema, patterns, patternsAssert);
    this.root = reader.read();
    this.patternsAssert = patternsAssert;
    this.patternsSelect = reader.patternsSelect();
  }

  /** Returns what is wrong with the input, or null if it is valid. */
  public @Nullable String problem(JsonValue input) {
    try {
      String problem = new Validation(patternsAssert).check(root, input);
      // Under oneOf, not or if, ignoring a pattern can fail an input that the whole schema passes.
      if (problem == null
          || (!patternsAssert
              && patternsSelect
              && new Validation(true).check(root, input) == null)) {
        return null;
      }
      return "input" + problem;
    } catch (BadInputException tooCostly) {
      return tooCostly.getMessage();
    }
  }
}
