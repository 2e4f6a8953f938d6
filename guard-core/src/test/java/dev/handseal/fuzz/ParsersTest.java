package dev.handseal.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A short, seeded share of what {@code scripts/fuzz} does. */
class ParsersTest {
  private static final List<String> PIECES =
      List.of(
          "",
          "\"",
          "\\",
          "{",
          "}",
          "[",
          "]",
          ",",
          ":",
          "0",
          "-1",
          "1e999",
          "0.5",
          "null",
          "true",
          "*",
          "**",
          "?",
          "/",
          "#",
          "\n",
          "\ud800",
          "\\udc00",
          "é",
          "{}",
          "[]",
          "\"\"",
          "9007199254740993");

  @ParameterizedTest
  @EnumSource
  void damagedTextIsReadRightOrRefusedByName(Parsers parser) {
    Random random = new Random(parser.name().length());
    for (String seed : parser.seeds()) {
      assertTrue(parser.survives(seed));
      for (int run = 0; run < 3000; run++) {
        String text = damage(random.nextBoolean() ? seed : damage(seed, random), random);
        assertDoesNotThrow(() -> parser.survives(text), text);
      }
    }
  }

  /** Replaces a few characters, or one whole value or name. */
  private static String damage(String text, Random random) {
    String piece = PIECES.get(random.nextInt(PIECES.size()));
    List<MatchResult> values =
        Pattern.compile("\"[^\"]*\"|[\\d.]+").matcher(text).results().toList();
    if (!values.isEmpty() && random.nextBoolean()) {
      MatchResult value = values.get(random.nextInt(values.size()));
      String other =
          random.nextBoolean() ? piece : values.get(random.nextInt(values.size())).group();
      return text.substring(0, value.start()) + other + text.substring(value.end());
    }
    int at = random.nextInt(text.length() + 1);
    return text.substring(0, at)
        + piece
        + text.substring(Math.min(text.length(), at + random.nextInt(3)));
  }
}
