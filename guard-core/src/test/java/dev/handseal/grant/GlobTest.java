package dev.handseal.grant;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Random;
import org.junit.jupiter.api.Test;

class GlobTest {
  @Test
  void globsAgreeWithTheirRegularExpressions() {
    Random random = new Random(2);
    for (int i = 0; i < 50_000; i++) {
      String glob = word(random, "ab/**?");
      String text = word(random, "aab//\n");
      String regex =
          glob.replace("?", "[^/]").replace("**", "#").replace("*", "[^/]*").replace("#", ".*");
      assertEquals(text.matches(regex), Glob.matches(glob, text), glob + " on " + text);
    }
  }

  @Test
  void aGlobBuiltToBacktrackStillEnds() {
    assertFalse(Glob.matches("**a".repeat(300) + "b", "a".repeat(1024)));
  }

  private static String word(Random random, String letters) {
    StringBuilder word = new StringBuilder();
    random
        .ints(random.nextInt(6), 0, letters.length())
        .forEach(i -> word.append(letters.charAt(i)));
    return word.toString();
  }
}
