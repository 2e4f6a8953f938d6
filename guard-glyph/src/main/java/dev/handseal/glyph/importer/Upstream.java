package dev.handseal.glyph.importer;

import dev.handseal.glyph.server.ToolFailure;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;

/** Where an import's calls go. */
interface Upstream extends AutoCloseable {
  /** Makes one call, or throws {@link ToolFailure}. */
  JsonValue call(Import.Item item, JsonObject input) throws InterruptedException;

  @Override
  default void close() {}
}
