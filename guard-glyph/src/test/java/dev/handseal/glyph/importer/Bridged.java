package dev.handseal.glyph.importer;

import dev.handseal.glyph.GlyphError;
import dev.handseal.glyph.client.GlyphClient;
import dev.handseal.glyph.server.GlyphServlet;
import dev.handseal.glyph.testing.Bank;
import dev.handseal.jvm.Grant;
import dev.handseal.jvm.Guard;
import dev.handseal.jvm.Json;
import dev.handseal.testing.Fixtures;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Serves an import, and calls it as a consumer who approves all. */
final class Bridged implements AutoCloseable {
  private final Bank bank = new Bank(Guard.builder("bridge.example"));
  private final Bridge bridge;
  private final GlyphClient client;

  Bridged(Import imported, Map<String, String> environment, Path folder) {
    bridge =
        new Bridge(
            Import.read(Json.parse(Json.pretty(imported.json()))),
            environment,
            Duration.ofSeconds(20));
    GlyphServlet.Builder servlet = bank.builder(Fixtures.KEY);
    bridge.tools().forEach(servlet::tool);
    bank.servlet = servlet.build();
    bank.guard.forAccount("ann").grant(Grant.to("agent").scope("tools/*"));
    client =
        GlyphClient.builder(bank.address())
            .token(Bank.TOKEN)
            .pins(folder.resolve("pins.json"))
            .onConfirm(asked -> true)
            .build();
  }

  /** Returns the payload, or the error's message. */
  String call(String tool, String input) throws Exception {
    client.approve(client.offered(tool));
    try {
      return client.call(tool, Fixtures.json(input)).payload().toString();
    } catch (GlyphError error) {
      return error.getMessage();
    }
  }

  static List<String> summary(Import imported) {
    return imported.cards().stream()
        .map(
            card ->
                String.join(
                    " ",
                    card.name(),
                    card.riskTier(),
                    "" + card.cost().get("sideEffects"),
                    "" + card.idempotent(),
                    "" + card.requiresConfirmation()))
        .toList();
  }

  @Override
  public void close() {
    bank.close();
    bridge.close();
  }
}
