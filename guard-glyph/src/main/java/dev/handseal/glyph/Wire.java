package dev.handseal.glyph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.handseal.BadInputException;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import java.net.URLEncoder;

/** Names that both ends use. */
public final class Wire {
  public static final String VERSION = "1.0";

  /**
   * Handseal's own header. It comes with a card and names it. A call that sends it back runs only
   * if the card is still that one, so no card has to be fetched before each call.
   */
  public static final String CARD_HEADER = "x-handseal-card";

  private Wire() {}

  /** Returns the text as one segment of a path, or as one name or value of a query. */
  public static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** Returns the path of a tool's card, below which its other endpoints lie. */
  public static String path(String tool) {
    if (tool.isEmpty()
        || tool.equals(".")
        || tool.equals("..")
        || tool.matches("(?s).*[/\\\\%;\\p{Cc}].*")) {
      throw new BadInputException("the name " + JsonString.quote(tool) + " cannot stand in a path");
    }
    return "/glyphs/" + escape(tool);
  }

  /** Returns a bearer token that can stand in a header. No error quotes it. */
  public static String token(String token) {
    if (!token.matches("[!-~]+")) {
      throw new BadInputException("a token must be printable ASCII, without spaces");
    }
    return token;
  }

  /** Returns a handshake's request. */
  public static JsonObject hello(String version) {
    return JsonObject.builder()
        .text("protocolVersion", version)
        .text("consumerId", "handseal")
        .whole("contextBudget", 100_000)
        .text("preferredCardDepth", "rich")
        .build();
  }
}
