package dev.handseal.schema;

import dev.handseal.BadInputException;
import dev.handseal.Table;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Words;
import dev.handseal.port.Patterns;
import dev.handseal.schema.Node.Keyword;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a schema into nodes, and refuses it if any part that can apply cannot be judged. */
final class SchemaReader {
  private static final String TYPES = "null boolean object array number integer string";
  private static final String UNSUPPORTED =
      "unevaluatedItems unevaluatedProperties $dynamicRef $recursiveRef extends disallow"
          + " divisibleBy";
  private static final String COUNTS =
      "minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains";
  private static final String ONE_SCHEMA =
      "not if then else items additionalItems contains additionalProperties propertyNames";
  private static final String SCHEMA_LISTS = "allOf anyOf oneOf prefixItems items";
  private static final String BY_NAME =
      "properties patternProperties dependentSchemas dependentRequired dependencies";
  private static final String IN_PLACE =
      "$ref allOf anyOf oneOf not if then else dependentSchemas dependencies";

  private final JsonValue document;
  private final Patterns patterns;
  private final boolean patternsAssert;
  private final List<Node> nodes = new ArrayList<>();
  private final Table<Node> references = new Table<>();
  private boolean rebased;
  private boolean selects;
  private boolean hasPattern;
  private @Nullable BadInputException dropped;

  SchemaReader(JsonValue document, Patterns patterns, boolean patternsAssert) {
    this.document = document;
    this.patterns = patterns;
    this.patternsAssert = patternsAssert;
  }

  Node read() {
    Node root = node(document, "the schema");
    // A work list, since a chain of references may be longer than the stack is deep.
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      for (int k = 0; k < node.json.size(); k++) {
        Keyword keyword = new Keyword(node.json.name(k), node.json.value(k));
        if (readKeyword(keyword)) {
          add(node, keyword);
        }
      }
    }
    if (dropped != null && selects) {
      throw dropped;
    }
    if (references.size() > 0) {
      findRebasing(document, 0);
      if (rebased) {
        throw new BadInputException("$ref beside a nested $id is not supported");
      }
    }
    for (Node node : nodes) {
      refuseLoops(node, 0);
    }
    return root;
  }

  /** Returns whether a {@code pattern} may choose between branches. */
  boolean patternsSelect() {
    return selects && hasPattern;
  }

  private void add(Node node, Keyword keyword) {
    node.keywords.add(keyword);
    node.byName.put(keyword.name, keyword);
    selects |= Words.has("oneOf not if maxContains", keyword.name);
    if (Words.has(IN_PLACE, keyword.name)) {
      for (Node schema : keyword.schemas) {
        if (schema != null) {
          node.inPlace.add(schema);
        }
      }
    }
  }

  private Node node(@Nullable JsonValue schema, String where) {
    boolean forbids = JsonLiteral.isFalse(schema);
    require(forbids || JsonLiteral.isTrue(schema) || schema instanceof JsonObject, where);
    Node node = new Node(schema instanceof JsonObject object ? object : JsonObject.empty());
    node.forbids = forbids;
    nodes.add(node);
    return node;
  }

  /** Checks the keyword's value and reads its subschemas. Returns false for an annotation. */
  private boolean readKeyword(Keyword keyword) {
    String name = keyword.name;
    JsonValue value = keyword.value;
    if (Words.has(UNSUPPORTED, name)) {
      throw new BadInputException(name + " is not supported");
    } else if (Words.has(SCHEMA_LISTS, name) && value instanceof JsonArray list) {
      for (int i = 0; i < list.size(); i++) {
        keyword.schemas.add(node(list.get(i), name));
      }
    } else if (Words.has(ONE_SCHEMA, name)) {
      keyword.schemas.add(node(value, name));
    } else if (Words.has(BY_NAME, name) && value instanceof JsonObject members) {
      readByName(keyword, members);
    } else if (Words.has(SCHEMA_LISTS + " " + BY_NAME, name)) {
      require(false, name);
    } else if (name.equals("$ref")) {
      keyword.schemas.add(reference(text(keyword)));
    } else if (name.equals("pattern")) {
      return readPattern(keyword);
    } else {
      return checkValue(name, value);
    }
    return true;
  }

  private static boolean checkValue(String name, JsonValue value) {
    boolean flag = JsonLiteral.isTrue(value) || JsonLiteral.isFalse(value);
    boolean valid;
    if (Words.has(COUNTS, name)) {
      valid = value instanceof JsonNumber count && count.value() >= 0 && count.value() % 1 == 0;
    } else if (Words.has("minimum maximum", name)) {
      valid = value instanceof JsonNumber;
    } else if (Words.has("exclusiveMinimum exclusiveMaximum", name)) {
      valid = flag || value instanceof JsonNumber;
    } else if (name.equals("multipleOf")) {
      valid = value instanceof JsonNumber divisor && divisor.value() > 0;
    } else if (name.equals("uniqueItems")) {
      valid = flag;
    } else if (name.equals("enum")) {
      valid = value instanceof JsonArray;
    } else if (name.equals("required")) {
      valid = isNames(value, null);
    } else if (name.equals("type")) {
      valid =
          value instanceof JsonString one ? Words.has(TYPES, one.value()) : isNames(value, TYPES);
    } else {
      return name.equals("const");
    }
    require(valid, name);
    return true;
  }

  private void readByName(Keyword keyword, JsonObject members) {
    for (int i = 0; i < members.size(); i++) {
      JsonValue member = members.value(i);
      if (keyword.name.equals("dependentRequired")
          || (keyword.name.equals("dependencies") && member instanceof JsonArray)) {
        require(isNames(member, null), keyword.name);
        keyword.schemas.add(null);
      } else {
        keyword.schemas.add(node(member, keyword.name));
      }
      if (keyword.name.equals("patternProperties")) {
        keyword.patterns.add(pattern(members.name(i)));
      }
    }
  }

  private boolean readPattern(Keyword keyword) {
    try {
      keyword.patterns.add(pattern(text(keyword)));
      hasPattern = true;
      return true;
    } catch (BadInputException unusable) {
      if (patternsAssert) {
        throw unusable;
      }
      dropped = unusable;
      return false;
    }
  }

  private Patterns.Pattern pattern(String source) {
    Patterns.Pattern pattern = patterns.pattern(source);
    if (pattern == null) {
      throw new BadInputException("the pattern " + JsonString.quote(source) + " does not compile");
    }
    return pattern;
  }

  private Node reference(String reference) {
    Node node = references.get(reference);
    if (node == null) {
      JsonValue target = Reference.resolve(document, reference);
      if (target == null) {
        throw new BadInputException(
            "$ref " + JsonString.quote(reference) + " is not a pointer into this schema");
      }
      node = node(target, "$ref");
      references.put(reference, node);
    }
    return node;
  }

  private void findRebasing(JsonValue value, int depth) {
    if (value instanceof JsonObject object) {
      String id = object.text("$id");
      // Draft-07 generators label subschemas with fragments, which move no base.
      rebased |= depth > 0 && id != null && !id.startsWith("#");
      for (int i = 0; i < object.size(); i++) {
        findRebasing(object.value(i), depth + 1);
      }
    } else if (value instanceof JsonArray array) {
      for (int i = 0; i < array.size(); i++) {
        findRebasing(array.get(i), depth + 1);
      }
    }
  }

  private static void refuseLoops(Node node, int depth) {
    if (node.mark == 1 || depth > Validation.MAX_NESTING) {
      throw new BadInputException("a chain of $ref is endless or too long");
    }
    if (node.mark == 0) {
      node.mark = 1;
      for (Node next : node.inPlace) {
        refuseLoops(next, depth + 1);
      }
      node.mark = 2;
    }
  }

  private static boolean isNames(JsonValue value, @Nullable String among) {
    if (!(value instanceof JsonArray names)) {
      return false;
    }
    for (int i = 0; i < names.size(); i++) {
      if (!(names.get(i) instanceof JsonString name
          && (among == null || Words.has(among, name.value())))) {
        return false;
      }
    }
    return true;
  }

  private static String text(Keyword keyword) {
    require(keyword.value instanceof JsonString, keyword.name);
    return ((JsonString) keyword.value).value();
  }

  private static void require(boolean valid, String where) {
    if (!valid) {
      throw new BadInputException(where + " has a value that JSON Schema does not allow");
    }
  }
}
