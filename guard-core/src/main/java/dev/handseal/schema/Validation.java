package dev.handseal.schema;

import dev.handseal.Table;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.port.Budget;
import dev.handseal.schema.Node.Keyword;
import org.jspecify.annotations.Nullable;

/**
 * One check of one input. Each method returns null for a valid value, and otherwise the rest of a
 * sentence that begins with the value's path, so a path is built only on the way out of a failure.
 */
final class Validation {
  static final int MAX_NESTING = 400;
  private static final int STEPS_PER_KEYWORD = 2;

  private final Budget budget = new Budget();
  private final boolean withPatterns;
  private int nesting;

  Validation(boolean withPatterns) {
    this.withPatterns = withPatterns;
  }

  /** Checks the value against the node; an absent node passes everything. */
  @Nullable String check(@Nullable Node node, JsonValue value) {
    if (node == null) {
      return null;
    }
    if (++nesting > MAX_NESTING) {
      throw Budget.exhausted();
    }
    budget.spend(1 + node.keywords.size() * STEPS_PER_KEYWORD);
    String problem = node.forbids ? " is not allowed" : null;
    for (int i = 0; problem == null && i < node.keywords.size(); i++) {
      Keyword keyword = node.keywords.get(i);
      if (value instanceof JsonObject object) {
        problem = checkObject(node, keyword, object);
      } else if (value instanceof JsonArray array) {
        problem = checkArray(node, keyword, array);
      } else if (value instanceof JsonString string) {
        problem = checkString(keyword, string.value());
      } else if (value instanceof JsonNumber number) {
        problem = checkNumber(node, keyword, number);
      }
      if (problem == null) {
        problem = checkAny(node, keyword, value);
      }
    }
    nesting--;
    return problem;
  }

  private @Nullable String checkAny(Node node, Keyword keyword, JsonValue value) {
    String name = keyword.name;
    if (name.equals("type")) {
      boolean nullable = JsonLiteral.isNull(value) && JsonLiteral.isTrue(node.json.get("nullable"));
      return unless(nullable || hasType(value, keyword.value), keyword);
    }
    if (name.equals("const")) {
      return unless(keyword.value.equals(value), keyword);
    }
    if (name.equals("enum")) {
      budget.spend(((JsonArray) keyword.value).size());
      return unless(((JsonArray) keyword.value).contains(value), keyword);
    }
    if (name.equals("if")) {
      return check(node.sub(check(node.sub(name), value) == null ? "then" : "else"), value);
    }
    if (name.equals("$ref") || name.equals("allOf")) {
      String problem = null;
      for (int i = 0; problem == null && i < keyword.schemas.size(); i++) {
        problem = check(keyword.schemas.get(i), value);
      }
      return problem;
    }
    boolean one = name.equals("oneOf");
    boolean none = name.equals("not");
    if (one || none || name.equals("anyOf")) {
      int passed = 0;
      for (int i = 0; passed < (one ? 2 : 1) && i < keyword.schemas.size(); i++) {
        passed += check(keyword.schemas.get(i), value) == null ? 1 : 0;
      }
      return unless(passed == (none ? 0 : 1), keyword);
    }
    return null;
  }

  private static boolean hasType(JsonValue value, JsonValue type) {
    if (type instanceof JsonArray types) {
      for (int i = 0; i < types.size(); i++) {
        if (hasType(value, types.get(i))) {
          return true;
        }
      }
      return false;
    }
    String name = ((JsonString) type).value();
    if (value instanceof JsonNumber number) {
      return name.equals("number") || (name.equals("integer") && number.value() % 1 == 0);
    }
    if (value instanceof JsonLiteral) {
      return name.equals(JsonLiteral.isNull(value) ? "null" : "boolean");
    }
    return name.equals(
        value instanceof JsonString ? "string" : value instanceof JsonArray ? "array" : "object");
  }

  private @Nullable String checkNumber(Node node, Keyword keyword, JsonNumber number) {
    if (!(keyword.value instanceof JsonNumber bound)) {
      return null;
    }
    String name = keyword.name;
    if (name.equals("multipleOf")) {
      if (Math.abs(number.value()) <= JsonNumber.MAX_WHOLE && bound.value() % 1 == 0) {
        return unless(number.value() % bound.value() == 0, keyword);
      }
      budget.spend(100);
      return unless(number.magnitude().isMultipleOf(bound.magnitude()), keyword);
    }
    boolean lower = name.equals("minimum") || name.equals("exclusiveMinimum");
    if (!lower && !name.equals("maximum") && !name.equals("exclusiveMaximum")) {
      return null;
    }
    if (number.value() != bound.value()) {
      return unless(lower == (number.value() > bound.value()), keyword);
    }
    // OpenAPI 3.0 makes a bound exclusive with a flag beside it.
    JsonValue flag = node.json.get(lower ? "exclusiveMinimum" : "exclusiveMaximum");
    return unless(name.charAt(0) == 'm' && !JsonLiteral.isTrue(flag), keyword);
  }

  private @Nullable String checkString(Keyword keyword, String text) {
    if (keyword.name.equals("pattern")) {
      return unless(!withPatterns || keyword.patterns.get(0).find(text, budget), keyword);
    }
    if (!keyword.name.equals("minLength") && !keyword.name.equals("maxLength")) {
      return null;
    }
    budget.spend(text.length() >> 3);
    int codePoints = 0;
    for (int i = 0; i < text.length(); i++) {
      codePoints += (text.charAt(i) & 0xFC00) == 0xDC00 ? 0 : 1;
    }
    return checkCount(keyword, codePoints);
  }

  private @Nullable String checkArray(Node node, Keyword keyword, JsonArray array) {
    String name = keyword.name;
    if (name.equals("minItems") || name.equals("maxItems")) {
      return checkCount(keyword, array.size());
    }
    if (name.equals("uniqueItems") && JsonLiteral.isTrue(keyword.value)) {
      budget.spend(array.size());
      Table<Boolean> seen = new Table<>();
      for (int i = 0; i < array.size(); i++) {
        seen.put(array.get(i).canonical(), true);
      }
      return unless(seen.size() == array.size(), keyword);
    }
    if (name.equals("contains")) {
      return checkContains(node, keyword, array);
    }
    boolean items = name.equals("items");
    if (name.equals("prefixItems") || (items && keyword.value instanceof JsonArray)) {
      return checkItems(keyword, array, 0, Math.min(array.size(), keyword.schemas.size()));
    }
    if (items || name.equals("additionalItems")) {
      if (node.json.get(items ? "prefixItems" : "items") instanceof JsonArray tuple) {
        return checkItems(keyword, array, tuple.size(), array.size());
      }
      return items ? checkItems(keyword, array, 0, array.size()) : null;
    }
    return null;
  }

  private @Nullable String checkItems(Keyword keyword, JsonArray array, int from, int to) {
    for (int i = from; i < to; i++) {
      Node schema = keyword.schemas.get(keyword.value instanceof JsonArray ? i : 0);
      String problem = check(schema, array.get(i));
      if (problem != null) {
        return "[" + i + "]" + problem;
      }
    }
    return null;
  }

  private @Nullable String checkContains(Node node, Keyword keyword, JsonArray array) {
    int count = 0;
    for (int i = 0; i < array.size(); i++) {
      count += check(keyword.schemas.get(0), array.get(i)) == null ? 1 : 0;
    }
    Keyword least = node.byName.get("minContains");
    Keyword most = node.byName.get("maxContains");
    String problem = least == null ? unless(count > 0, keyword) : checkCount(least, count);
    return problem != null || most == null ? problem : checkCount(most, count);
  }

  private @Nullable String checkObject(Node node, Keyword keyword, JsonObject object) {
    String name = keyword.name;
    if (name.equals("minProperties") || name.equals("maxProperties")) {
      return checkCount(keyword, object.size());
    }
    if (name.equals("required")) {
      return checkRequired(keyword.value, object);
    }
    if (name.equals("properties") || name.startsWith("depend")) {
      return checkNamed(keyword, object);
    }
    boolean names = name.equals("propertyNames");
    if (!names && !name.equals("patternProperties") && !name.equals("additionalProperties")) {
      return null;
    }
    budget.spend(object.size());
    for (int i = 0; i < object.size(); i++) {
      String member = object.name(i);
      String problem =
          names
              ? check(keyword.schemas.get(0), new JsonString(member))
              : checkUnnamed(node, keyword, member, object.value(i));
      if (problem != null) {
        return step(member) + problem;
      }
    }
    return null;
  }

  /** The keywords that list members by name: {@code properties} and the dependencies. */
  private @Nullable String checkNamed(Keyword keyword, JsonObject object) {
    JsonObject listed = (JsonObject) keyword.value;
    boolean ofMember = keyword.name.equals("properties");
    budget.spend(listed.size());
    for (int i = 0; i < listed.size(); i++) {
      JsonValue member = object.get(listed.name(i));
      if (member != null) {
        Node schema = keyword.schemas.get(i);
        String problem =
            schema == null
                ? checkRequired(listed.value(i), object)
                : check(schema, ofMember ? member : object);
        if (problem != null) {
          return ofMember ? step(listed.name(i)) + problem : problem;
        }
      }
    }
    return null;
  }

  /** {@code patternProperties} or {@code additionalProperties}, for one member. */
  private @Nullable String checkUnnamed(Node node, Keyword keyword, String name, JsonValue value) {
    boolean additional = keyword.name.equals("additionalProperties");
    if (additional && node.json.get("properties") instanceof JsonObject named && named.has(name)) {
      return null;
    }
    Keyword byPattern = node.byName.get("patternProperties");
    for (int i = 0; byPattern != null && i < byPattern.patterns.size(); i++) {
      budget.spend(1);
      if (byPattern.patterns.get(i).find(name, budget)) {
        String problem = additional ? null : check(byPattern.schemas.get(i), value);
        if (additional || problem != null) {
          return problem;
        }
      }
    }
    return additional ? check(keyword.schemas.get(0), value) : null;
  }

  private @Nullable String checkRequired(JsonValue required, JsonObject object) {
    JsonArray names = (JsonArray) required;
    budget.spend(names.size());
    for (int i = 0; i < names.size(); i++) {
      String name = ((JsonString) names.get(i)).value();
      if (!object.has(name)) {
        return step(name) + " is required";
      }
    }
    return null;
  }

  private @Nullable String checkCount(Keyword keyword, int count) {
    double bound = ((JsonNumber) keyword.value).value();
    return unless(keyword.name.startsWith("min") ? count >= bound : count <= bound, keyword);
  }

  private @Nullable String unless(boolean valid, Keyword keyword) {
    return valid ? null : keyword.failure();
  }

  private String step(String name) {
    budget.spend(8);
    return "[" + JsonString.quote(name) + "]";
  }
}
