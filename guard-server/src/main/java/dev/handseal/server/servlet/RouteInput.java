package dev.handseal.server.servlet;

import dev.handseal.BadInputException;
import dev.handseal.envelope.RequestFacts;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.json.Words;
import dev.handseal.jvm.Json;
import dev.handseal.server.LetterCase;
import dev.handseal.tool.Policy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A tool's input, made of a request's path variables, query and body. No name may come twice. */
final class RouteInput {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

  private final Policy tool;
  private final JsonObject declared;
  private final Set<String> inPath = new HashSet<>();
  private final Set<String> inQuery = new HashSet<>();

  RouteInput(Policy tool) {
    this.tool = tool;
    this.declared =
        tool.definition().inputSchema() instanceof JsonObject schema
                && schema.get("properties") instanceof JsonObject properties
            ? properties
            : JsonObject.empty();
  }

  JsonObject read(RequestFacts request, Map<String, String> variables, JsonLimits limits) {
    JsonObject.Builder members = JsonObject.builder();
    variables.forEach((name, text) -> members.put(name, typed(name, text, limits)));
    inPath.addAll(variables.keySet());
    inQuery.addAll(addPairs(members, request.query(), limits));
    if (request.mediaType().equals(Incoming.FORM)) {
      addPairs(members, request.body(), limits);
    } else if (!request.body().isEmpty()) {
      JsonObject body = new Members("the body", Json.parseExactly(request.body(), limits)).json();
      for (int i = 0; i < body.size(); i++) {
        members.put(body.name(i), body.value(i));
      }
    }
    JsonObject input = members.build();
    LetterCase.check(input, tool);
    return input;
  }

  private List<String> addPairs(JsonObject.Builder members, String encoded, JsonLimits limits) {
    List<String> names = new ArrayList<>();
    for (StringTokenizer pairs = new StringTokenizer(encoded, "&"); pairs.hasMoreTokens(); ) {
      String[] pair = pairs.nextToken().split("=", 2);
      String name = RequestLine.decode(pair[0]);
      if (name.equalsIgnoreCase(RequestLine.METHOD_PARAMETER)) {
        throw new BadInputException("the request asks to be taken for another method");
      }
      members.put(name, typed(name, pair.length == 1 ? "" : RequestLine.decode(pair[1]), limits));
      names.add(name);
    }
    return names;
  }

  /** Text is a number or a boolean only where the tool says so, and only in JSON's spelling. */
  private JsonValue typed(String name, String text, JsonLimits limits) {
    String type =
        declared.get(name) instanceof JsonObject property ? "" + property.text("type") : "";
    boolean isNumber =
        (name.equals(tool.amountField()) || Words.has("number integer", type))
            && NUMBER.matcher(text).matches();
    return isNumber || (type.equals("boolean") && Words.has("true false", text))
        ? Json.parseExactly(text, limits)
        : new JsonString(text);
  }

  /** Returns the members of the checked input that came in the query. */
  JsonObject query(JsonObject checked) {
    return select(checked, inQuery::contains);
  }

  JsonObject body(JsonObject checked) {
    return select(checked, name -> !inQuery.contains(name) && !inPath.contains(name));
  }

  private static JsonObject select(JsonObject object, Predicate<String> names) {
    JsonObject.Builder selected = JsonObject.builder();
    for (int i = 0; i < object.size(); i++) {
      selected.put(object.name(i), names.test(object.name(i)) ? object.value(i) : null);
    }
    return selected.build();
  }
}
