package dev.handseal.server.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.handseal.BadInputException;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/**
 * Refuses a method or a path that a container, a proxy or a framework might read in another way.
 */
final class RequestLine {
  private static final List<String> OVERRIDES =
      List.of(
          "X-HTTP-Method-Override",
          "X-HTTP-Method",
          "X-Method-Override",
          "X-Original-URL",
          "X-Rewrite-URL");
  private static final Pattern AMBIGUOUS =
      Pattern.compile("(?i)[^!-~]|[;\\\\]|//|/(\\.|%2e){1,2}(/|$)|%([01].|2f|25|3b|5c|7f)");

  private RequestLine() {}

  /** Returns the decoded segments of the path within its context. */
  static List<String> path(HttpServletRequest request) {
    for (String header : OVERRIDES) {
      if (request.getHeader(header) != null) {
        throw new BadInputException("the request has the header " + header);
      }
    }
    pairs(Objects.requireNonNullElse(request.getQueryString(), ""));
    String raw = request.getRequestURI();
    String seen = dispatched(request);
    if (AMBIGUOUS.matcher(raw).find()
        || !decode(raw.replace("+", "%2B")).equals(decode(request.getContextPath()) + seen)) {
      throw new BadInputException("the path is not in its plain form");
    }
    return Route.split(seen);
  }

  /** Returns the decoded names and values of a query or a form, in order. */
  static List<Map.Entry<String, String>> pairs(String encoded) {
    List<Map.Entry<String, String>> pairs = new ArrayList<>();
    for (StringTokenizer parts = new StringTokenizer(encoded, "&"); parts.hasMoreTokens(); ) {
      String[] pair = parts.nextToken().split("=", 2);
      checkName(decode(pair[0]));
      pairs.add(Map.entry(decode(pair[0]), pair.length == 1 ? "" : decode(pair[1])));
    }
    return pairs;
  }

  /** Refuses the parameter by which frameworks let a request override its method. */
  static void checkName(String parameter) {
    if (parameter.equalsIgnoreCase("_method")) {
      throw new BadInputException("the request asks to be taken for another method");
    }
  }

  /** Returns the path within its context, as the container dispatches on it. */
  static String dispatched(HttpServletRequest request) {
    return request.getServletPath() + Objects.requireNonNullElse(request.getPathInfo(), "");
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException malformed) {
      throw new BadInputException("the request has a malformed percent escape");
    }
  }
}
