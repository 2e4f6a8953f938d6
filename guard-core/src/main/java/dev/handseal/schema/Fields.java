package dev.handseal.schema;

import dev.handseal.Table;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Words;
import java.util.ArrayList;
import java.util.List;

/** The top-level members that a schema declares. It reads any schema, judgeable or not. */
public final class Fields {
  private final Table<Boolean> names = new Table<>();
  private boolean listed;

  /** Adds the members that the schema declares. */
  public void read(JsonValue schema) {
    Table<Boolean> followed = new Table<>();
    List<JsonValue> found = new ArrayList<>();
    found.add(schema);
    for (int next = 0; next < found.size(); next++) {
      JsonValue value = found.get(next);
      if (value instanceof JsonArray branches) {
        for (int i = 0; i < branches.size(); i++) {
          found.add(branches.get(i));
        }
      } else if (value instanceof JsonObject object) {
        note(object, found);
        String reference = object.text("$ref");
        JsonValue target =
            reference != null && followed.put(reference, true)
                ? Reference.resolve(schema, reference)
                : null;
        if (target != null) {
          found.add(target);
        }
      }
    }
  }

  private void note(JsonObject schema, List<JsonValue> found) {
    for (int i = 0; i < schema.size(); i++) {
      if (Words.has("allOf anyOf oneOf then else", schema.name(i))) {
        found.add(schema.value(i));
      }
    }
    if (schema.get("properties") instanceof JsonObject properties) {
      listed = true;
      for (int i = 0; i < properties.size(); i++) {
        names.put(properties.name(i), true);
      }
    }
  }

  public List<String> names() {
    return names.keys();
  }

  public boolean has(String name) {
    return names.has(name);
  }

  /** Returns whether the schema says which members the tool takes. */
  public boolean listed() {
    return listed;
  }
}
