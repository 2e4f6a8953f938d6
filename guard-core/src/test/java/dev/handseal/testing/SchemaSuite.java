package dev.handseal.testing;

import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonObject;
import dev.handseal.jvm.Json;
import java.util.List;
import java.util.regex.Pattern;

/** The groups of the public JSON Schema test suite. */
public final class SchemaSuite {
  private static final Pattern UNSUPPORTED =
      Pattern.compile("\"unevaluated|\"\\$ref\":\"(?!#/|#\")");

  private SchemaSuite() {}

  public static List<JsonObject> groups() {
    return Fixtures.jsonFiles(Fixtures.vectors("json-schema")).stream()
        .flatMap(file -> ((JsonArray) Json.parse(Fixtures.text(file))).items().stream())
        .map(JsonObject.class::cast)
        .toList();
  }

  /** Returns whether the group needs what the guard must refuse to judge. */
  public static boolean isUnsupported(JsonObject group) {
    return UNSUPPORTED.matcher(group.get("schema").toString()).find();
  }
}
