package dev.handseal.cli;

import static dev.handseal.testing.Fixtures.assertContains;
import static dev.handseal.testing.Fixtures.assertJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.handseal.glyph.GlyphError;
import dev.handseal.glyph.client.GlyphClient;
import dev.handseal.glyph.testing.Bank;
import dev.handseal.glyph.testing.McpShop;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jar, alone: it imports a real MCP server, serves it, and checks what it serves. */
class ServeIT {
  @TempDir Path folder;

  private Process start(List<String> arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                McpShop.command().get(0),
                "-jar",
                Path.of("target/handseal.jar").toAbsolutePath().toString()));
    command.addAll(arguments);
    ProcessBuilder process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    process.environment().putAll(Map.of("HANDSEAL_TOKEN", Bank.TOKEN, "HOME", folder.toString()));
    return process.start();
  }

  private String run(String command, List<String> more) throws Exception {
    Process process = start(Stream.concat(Stream.of(command.split(" ")), more.stream()).toList());
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }

  @Test
  void anImportIsServedBehindTheGuardAndConforms() throws Exception {
    Files.writeString(folder.resolve("api.yaml"), "openapi: 3.1.0\npaths: {/a: {get: {}}}");
    assertContains(
        "Imported 1 tool",
        run("import openapi api.yaml --base-url http://localhost --out api.json", List.of()));
    assertContains("Imported 3 tools", run("import mcp --out shop.json --", McpShop.command()));
    Process server =
        start(
            List.of(
                "serve shop.json --port 0 --read-only --conformance-tools --rate-limit 100 --timeout 8s"
                    .split(" ")));
    try {
      String line = server.inputReader(UTF_8).readLine();
      assertContains("Serving 3 tools at http://127.0.0.1:", line);
      String address = line.substring(line.indexOf("http"));
      run("approve " + address + "/glyphs/list-items", List.of());
      GlyphClient client =
          GlyphClient.builder(URI.create(address))
              .token(Bank.TOKEN)
              .pins(folder.resolve(".glyph/pins.json"))
              .build();
      assertJson(
          "{'content':[{'type':'text','text':'listItems{}'}]}",
          client.call("list-items", Map.of()).payload());
      client.approve(client.offered("add-item"));
      assertEquals(
          "INSUFFICIENT_SCOPE",
          assertThrows(GlyphError.class, () -> client.call("add-item", Map.of("name", "a")))
              .code());
      assertContains(
          "25 passed, 0 failed, 0 skipped",
          run("conformance --profile production " + address, List.of()));
      List<ProcessHandle> upstreams = server.children().toList();
      assertEquals(1, upstreams.size());
      server.destroy();
      upstreams.get(0).onExit().get(20, TimeUnit.SECONDS);
    } finally {
      server.descendants().forEach(ProcessHandle::destroy);
      server.destroyForcibly().waitFor();
    }
  }
}
