package dev.handseal.manifest;

import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import java.util.ArrayList;
import java.util.List;

/**
 * How live tools differ from a manifest, by name.
 *
 * @param added live, and not listed
 * @param removed listed, and not live
 * @param modified listed, and live in another form
 */
public record Diff(List<String> added, List<String> removed, List<String> modified) {
  public static Diff none() {
    return new Diff(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  public boolean ok() {
    return listsEveryLiveTool() && removed.isEmpty();
  }

  public boolean listsEveryLiveTool() {
    return added.isEmpty() && modified.isEmpty();
  }

  /** Returns 7h3's result object. */
  public JsonObject json() {
    return writeTo(JsonObject.builder().flag("ok", ok())).build();
  }

  /** Adds the three lists. */
  public JsonObject.Builder writeTo(JsonObject.Builder out) {
    return out.list("added", strings(added))
        .list("removed", strings(removed))
        .list("modified", strings(modified));
  }

  private static List<JsonValue> strings(List<String> names) {
    List<JsonValue> values = new ArrayList<>();
    for (String name : names) {
      values.add(new JsonString(name));
    }
    return values;
  }
}
