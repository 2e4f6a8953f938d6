package dev.handseal.glyph;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.handseal.testing.Snippet;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
  @Test
  void theManualsClientCallsTheManualsServer(@TempDir Path folder) throws Exception {
    List<String> code =
        Snippet.all().stream()
            .filter(each -> each.toString().startsWith("glyph java"))
            .map(Snippet::code)
            .toList();
    assertEquals(2, code.size());
    Snippet.runJava(
        "import dev.handseal.glyph.*; import dev.handseal.glyph.client.*; import dev.handseal.glyph.server.*;",
        """
        KeyPair key = Fixtures.KEY; String secret = "a-token-that-is-long-enough"; Path pinFile = folder.resolve("pins.json");
        %s
        try (server) {
          var address = server.address();
          %s
          Fixtures.assertContains("500", forTheModel);
        }
        """
            .formatted(code.get(0).replace("8787", "0"), code.get(1)),
        folder);
  }
}
