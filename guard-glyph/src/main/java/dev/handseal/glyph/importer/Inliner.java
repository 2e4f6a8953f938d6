package dev.handseal.glyph.importer;

import dev.handseal.BadInputException;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.schema.Reference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces an OpenAPI document's local {@code $ref}s by what they name, for one operation. */
final class Inliner {
  private static final int MAX_VALUES = 100_000;
  private static final int MAX_DEPTH = 200;

  private final JsonValue document;
  private final Deque<String> following = new ArrayDeque<>();
  private int values;

  Inliner(JsonValue document) {
    this.document = document;
  }

  /** Returns a parameter, body, response or path, which may stand elsewhere. */
  Members follow(String what, @Nullable JsonValue given) {
    JsonValue value = given;
    for (int steps = 0; value instanceof JsonObject object && object.has("$ref"); steps++) {
      String reference = "" + object.text("$ref");
      value = steps < MAX_DEPTH ? Reference.resolve(document, reference) : null;
      if (value == null) {
        throw new BadInputException(
            what + " is not in this document: " + JsonString.quote(reference));
      }
    }
    return new Members(what, value);
  }

  /**
   * Returns a schema that stands alone. A reference that is cyclic, missing or external becomes
   * {@code {}}.
   *
   * @param unsent {@code readOnly} for a request, whose members of that kind are not required, or
   *     {@code writeOnly} for a response
   */
  JsonValue schema(JsonValue schema, String unsent) {
    return inline(schema, unsent, 0);
  }

  private JsonValue inline(JsonValue value, String unsent, int depth) {
    if (++values > MAX_VALUES || depth > MAX_DEPTH) {
      throw new BadInputException(
          "with their references inlined, its schemas pass 100,000 values or 200 levels");
    }
    if (value instanceof JsonArray array) {
      return new JsonArray(
          array.items().stream().map(item -> inline(item, unsent, depth + 1)).toList());
    }
    if (!(value instanceof JsonObject object)) {
      return value;
    }
    String reference = object.text("$ref");
    if (reference != null) {
      JsonValue target = target(reference, unsent, depth);
      JsonValue siblings = inline(object.without("$ref"), unsent, depth + 1);
      return object.size() == 1
          ? target
          : JsonObject.builder().list("allOf", List.of(target, siblings)).build();
    }
    JsonObject.Builder members = JsonObject.builder();
    for (int i = 0; i < object.size(); i++) {
      members.put(object.name(i), inline(object.value(i), unsent, depth + 1));
    }
    return notRequiring(unsent, members.build());
  }

  private JsonValue target(String reference, String unsent, int depth) {
    JsonValue target =
        following.contains(reference) ? null : Reference.resolve(document, reference);
    if (target == null) {
      return JsonObject.empty();
    }
    following.push(reference);
    JsonValue inlined = inline(target, unsent, depth + 1);
    following.pop();
    return inlined;
  }

  private static JsonObject notRequiring(String unsent, JsonObject schema) {
    if (!(schema.get("required") instanceof JsonArray required
        && schema.get("properties") instanceof JsonObject properties)) {
      return schema;
    }
    List<JsonValue> kept = required.items();
    kept.removeIf(
        name ->
            properties.get(Secrets.plain(name)) instanceof JsonObject member
                && JsonLiteral.isTrue(member.get(unsent)));
    return schema.with("required", new JsonArray(kept));
  }
}
