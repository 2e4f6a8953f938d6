package dev.handseal.glyph.importer;

import dev.handseal.BadInputException;
import dev.handseal.glyph.Http;
import dev.handseal.glyph.Wire;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** Builds an operation's request. Whatever an agent wrote stays within its one segment or value. */
final class RestRequest {
  private RestRequest() {}

  static HttpRequest.Builder of(URI base, Members call, JsonObject input) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder().header("Accept", "application/json, */*;q=0.5");
    String path = call.text("path");
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (JsonValue each : call.array("parameters").items()) {
      Members parameter = new Members("a parameter", each);
      String name = parameter.text("name");
      JsonValue value = input.get(name);
      if (value == null || JsonLiteral.isNull(value)) {
        continue;
      }
      switch (parameter.text("in")) {
        case "path" ->
            path =
                path.replace(
                    "{" + name + "}", segment(name, simple(parameter, value, Wire::escape)));
        case "header" -> header(request, name, simple(parameter, value, text -> text));
        default -> query(query, parameter, ownKeys(call, parameter, value));
      }
    }
    JsonValue body = call.has("bodyType") ? input.get("body") : null;
    if (body != null) {
      request.header("Content-Type", call.text("bodyType"));
    }
    return request
        .uri(Http.below(base, path + query))
        .method(
            call.text("method"),
            body == null
                ? HttpRequest.BodyPublishers.noBody()
                : HttpRequest.BodyPublishers.ofString(body.toString()));
  }

  /** Some servers decode a slash before they route, so dots are refused between those too. */
  private static String segment(String name, String escaped) {
    if (escaped.isEmpty() || escaped.matches("(.*%(2F|5C))?\\.\\.?(%(2F|5C|3B).*)?")) {
      throw new BadInputException(JsonString.quote(name) + " would name another path");
    }
    return escaped;
  }

  /** An exploded object's keys are parameters, and must not get round another one's schema. */
  private static JsonValue ownKeys(Members call, Members parameter, JsonValue value) {
    if (value instanceof JsonObject object
        && parameter.flag("explode", true)
        && !parameter.text("style").equals("deepObject")) {
      Set<String> taken = new HashSet<>(Set.of("_method"));
      call.array("parameters")
          .items()
          .forEach(other -> taken.add(plainName(new Members("a parameter", other).text("name"))));
      for (int i = 0; i < object.size(); i++) {
        if (taken.contains(plainName(object.name(i)))) {
          throw new BadInputException(
              JsonString.quote(object.name(i)) + " is another parameter's name");
        }
      }
    }
    return value;
  }

  /** Many servers take {@code Limit} and {@code limit[]} for {@code limit}. */
  private static String plainName(String name) {
    return name.replaceFirst("(?s)\\[.*", "").strip().toLowerCase(Locale.ROOT);
  }

  private static void header(HttpRequest.Builder request, String name, String value) {
    if (!value.matches("[ -~]*")) {
      throw new BadInputException(JsonString.quote(name) + " must be printable ASCII");
    }
    request.header(name, value);
  }

  private static void query(StringJoiner query, Members parameter, JsonValue value) {
    String name = Wire.escape(parameter.text("name"));
    String style = parameter.text("style");
    boolean explode = parameter.flag("explode", true);
    if (value instanceof JsonObject object && (explode || style.equals("deepObject"))) {
      for (int i = 0; i < object.size(); i++) {
        String key = Wire.escape(object.name(i));
        query.add(
            (style.equals("deepObject") ? name + "%5B" + key + "%5D" : key)
                + "="
                + Wire.escape(Secrets.plain(object.value(i))));
      }
    } else if (value instanceof JsonArray array && explode) {
      array.items().forEach(item -> query.add(name + "=" + Wire.escape(Secrets.plain(item))));
    } else {
      String between =
          style.equals("spaceDelimited") ? "%20" : style.equals("pipeDelimited") ? "%7C" : ",";
      query.add(name + "=" + joined(value, between, between, Wire::escape));
    }
  }

  private static String simple(Members parameter, JsonValue value, UnaryOperator<String> escape) {
    return joined(value, ",", parameter.flag("explode", false) ? "=" : ",", escape);
  }

  private static String joined(
      JsonValue value, String between, String withinPair, UnaryOperator<String> escape) {
    StringJoiner out = new StringJoiner(between);
    if (value instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        out.add(
            escape.apply(object.name(i))
                + withinPair
                + escape.apply(Secrets.plain(object.value(i))));
      }
    } else {
      (value instanceof JsonArray array ? array.items() : List.of(value))
          .forEach(item -> out.add(escape.apply(Secrets.plain(item))));
    }
    return out.toString();
  }
}
