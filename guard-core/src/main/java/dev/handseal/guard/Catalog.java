package dev.handseal.guard;

import dev.handseal.account.Account;
import dev.handseal.async.Task;
import dev.handseal.card.Carding;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.HexSigner;
import dev.handseal.ledger.Setting;
import dev.handseal.manifest.Diff;
import dev.handseal.manifest.Manifest;
import dev.handseal.manifest.VerifiedManifest;
import dev.handseal.port.Host;
import dev.handseal.tool.Definition;
import java.util.ArrayList;
import java.util.List;

/** What a gate's tools look like from outside: as a table, a manifest or cards. */
public final class Catalog {
  private final Gate gate;
  private final Setting setting;

  public Catalog(Gate gate) {
    this.gate = gate;
    this.setting = gate.setting;
  }

  /**
   * Gives the tools with their effective terms, as {@code handseal sign} takes them.
   *
   * @param earlier tools that are to be listed too, each with {@code intercepted} true or false
   */
  public Task<JsonArray> toolTable(List<JsonValue> earlier) {
    return gate.manifest()
        .map(
            known -> {
              ToolTable table = new ToolTable(setting.host(), known.manifest());
              for (JsonValue tool : earlier) {
                table.add(
                    new Definition(tool), new Members("a tool", tool).flag("intercepted", true));
              }
              for (GuardedTool tool : gate.all()) {
                table.add(tool.definition, tool.intercepted());
              }
              return table.rows();
            });
  }

  /** Gives a manifest of the live tools, signed by the account's key. */
  public Task<JsonObject> liveManifest(Account account) {
    Host host = setting.host();
    return toolTable(new ArrayList<>())
        .then(
            table ->
                account
                    .identity()
                    .then(
                        key ->
                            Manifest.signTable(
                                host,
                                key.signing(),
                                setting.origin(),
                                table,
                                setting.clock().now(),
                                0)));
  }

  /** Gives the cards of the live tools, signed by the account's key. */
  public Task<JsonArray> cards(Account account) {
    Host host = setting.host();
    Members details =
        new Members("a card", JsonObject.builder().text("provider", setting.origin()).build());
    List<JsonValue> cards = new ArrayList<>();
    return gate.manifest()
        .then(known -> account.identity())
        .then(
            key -> {
              HexSigner signer =
                  new HexSigner(host, key.signing().signer(), key.verifying().text());
              return Task.each(
                  gate.all(),
                  tool ->
                      tool.withdrawn()
                          ? Task.done()
                          : Carding.sign(
                                  host,
                                  new Definition(tool.definition.json(tool.policy().terms())),
                                  details,
                                  signer,
                                  setting.clock().now())
                              .map(signed -> cards.add(signed.card().json())));
            })
        .map(done -> new JsonArray(cards));
  }

  /** Gives {@code {ok, status, detail?, added, removed, modified}}. */
  public Task<JsonObject> checkManifest() {
    return gate.manifest()
        .map(
            known -> {
              List<Definition> live = new ArrayList<>();
              for (GuardedTool tool : gate.all()) {
                live.add(tool.definition);
              }
              VerifiedManifest verified = known.manifest();
              Diff diff = verified == null ? Diff.none() : verified.entries().diff(live);
              return diff.writeTo(
                      JsonObject.builder()
                          .flag("ok", verified != null && diff.listsEveryLiveTool())
                          .text("status", known.status())
                          .text("detail", known.problem()))
                  .build();
            });
  }
}
