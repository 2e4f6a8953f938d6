package dev.handseal.guard;

import dev.handseal.Table;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonValue;
import dev.handseal.manifest.Entry;
import dev.handseal.manifest.VerifiedManifest;
import dev.handseal.port.Crypto;
import dev.handseal.tool.Definition;
import dev.handseal.tool.Terms;
import org.jspecify.annotations.Nullable;

/** Collects tools into the rows that {@code handseal sign} takes: one for each variant. */
final class ToolTable {
  private final Crypto crypto;
  private final @Nullable VerifiedManifest manifest;
  private final Table<JsonValue> rows = new Table<>();

  ToolTable(Crypto crypto, @Nullable VerifiedManifest manifest) {
    this.crypto = crypto;
    this.manifest = manifest;
  }

  /** Adds a tool with its effective terms, in place of an earlier one that has its digest. */
  void add(Definition tool, boolean intercepted) {
    // An altered tool keeps its entry's terms, or signing it again would silently drop them.
    Entry entry = manifest == null ? null : manifest.entries().nearest(tool);
    Terms terms = GuardedTool.effectiveTerms(tool, entry, intercepted);
    rows.put(tool.digest(crypto, terms), tool.json(terms));
  }

  JsonArray rows() {
    return new JsonArray(rows.values());
  }
}
