package dev.handseal.glyph.importer;

import dev.handseal.BadInputException;
import dev.handseal.glyph.Http;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.jvm.Json;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Fills in {@code ${NAME}}, {@code ${env:NAME}} and {@code ${NAME:-default}} from an environment.
 */
record Secrets(Map<String, String> environment) {
  private static final int MIN_LENGTH = 6;
  private static final Pattern PLACE = Pattern.compile("\\$\\{(?:env:)?([^}]*?)(?::-([^}]*))?}");

  String fill(String text) {
    return PLACE
        .matcher(text)
        .replaceAll(
            place -> {
              String value = environment.getOrDefault(place.group(1), place.group(2));
              if (value == null) {
                throw new BadInputException(
                    "the variable " + JsonString.quote(place.group(1)) + " is not set");
              }
              return Matcher.quoteReplacement(value);
            });
  }

  /**
   * Returns what finds the values of the variables that a text names, if they are long enough to be
   * secrets.
   */
  List<Pattern> named(String text) {
    return PLACE
        .matcher(text)
        .results()
        .map(place -> environment.getOrDefault(place.group(1), ""))
        .filter(value -> value.length() >= MIN_LENGTH)
        .map(
            value ->
                Pattern.compile(
                    value.chars().mapToObj(Secrets::spellings).collect(Collectors.joining())))
        .toList();
  }

  /** Matches a character as it is, or as JSON or a URL escapes it. */
  private static String spellings(int character) {
    String backslash = "/\"\\".indexOf(character) < 0 ? "" : "\\\\?";
    return "(?:(?i:\\\\u%2$04x|%%%2$02x)|%1$s\\x{%2$x})".formatted(backslash, character);
  }

  /** Returns an object's texts, filled in. People write a number or a flag there too. */
  Map<String, String> fill(Members object) {
    Map<String, String> filled = new LinkedHashMap<>();
    for (int i = 0; i < object.json().size(); i++) {
      filled.put(object.json().name(i), fill(plain(object.json().value(i))));
    }
    return filled;
  }

  /** Returns headers for an address. No error quotes a value, since any may be a secret. */
  Map<String, String> headers(Members object, URI address) {
    Map<String, String> headers = fill(object);
    headers.forEach(
        (name, value) -> {
          Http.requirePrivate(address);
          try {
            HttpRequest.newBuilder().header(name, value);
          } catch (IllegalArgumentException unfit) {
            throw new BadInputException("the header " + JsonString.quote(name) + " cannot be sent");
          }
        });
    return headers;
  }

  /** Returns headers that are to be stored, and so must name their secrets and not hold them. */
  static JsonValue storable(Map<String, String> headers) {
    headers.forEach(
        (name, value) -> {
          if (!PLACE.matcher(value).find()
              && name.matches("(?i).*(auth|key|token|secret|cookie).*")) {
            throw new BadInputException(
                "the header "
                    + JsonString.quote(name)
                    + " would be stored with its secret. Name a variable, as in 'Bearer ${TOKEN}'");
          }
        });
    return Json.of(headers);
  }

  static String plain(JsonValue value) {
    return value instanceof JsonString text ? text.value() : value.toString();
  }
}
