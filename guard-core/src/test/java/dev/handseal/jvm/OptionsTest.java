package dev.handseal.jvm;

import static dev.handseal.testing.Fixtures.assertContains;
import static dev.handseal.testing.Fixtures.assertJson;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.handseal.json.JsonObject;
import dev.handseal.json.Members;
import dev.handseal.testing.Fixtures;
import dev.handseal.testing.TestClock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The builders' options that no scenario can state. */
class OptionsTest {
  private final TestClock clock = new TestClock();
  private final Guard guard =
      Guard.builder("o")
          .clock(clock)
          .keyId("mine")
          .ceiling(SiteCeiling.per(Duration.ofDays(1)).maxCalls(2))
          .build()
          .forAccount("ann");

  @Test
  void aToolsTermsReachItsRowItsCallAndItsReceipt() {
    guard.register(
        Tool.builder("note", "Notes.")
            .title("Note")
            .riskTier("caution")
            .reversible()
            .spendsNothing()
            .spotlight()
            .inputSchema("{\"$ref\":\"remote\"}")
            .withoutValidation()
            .handler(ToolCall::account));
    JsonObject row = (JsonObject) guard.toolTable().get(0);
    new Members("the row", row)
        .matching(
            Fixtures.object(
                "{'title':'Note','limit':false,'annotations':{'riskTier':'caution','reversible':true}}"));

    Grant grant =
        guard.grant(
            Grant.to("agent").scope("tools/note").cap("cents", 1).ttl(Duration.ofSeconds(1)));
    assertEquals(clock.instant().plusSeconds(1), grant.expiresAt());
    assertContains("\\n\\\"ann\\\"\\n</glyph:data", guard.invoke("note", Map.of()).json());
    guard.invoke("note", Map.of());
    assertContains("the site's maxCalls", guard.invoke("note", Map.of()).json());
    assertEquals(2, guard.activeGrants().get(0).calls());

    Receipt last = guard.receipts().all().get(2);
    assertEquals(List.of(clock.instant(), "mine"), List.of(last.time(), last.json().text("keyId")));
    assertContains("limit-exceeded", last.reason());
  }

  @Test
  void aSealingKeyComesBackFromItsText() {
    SealingKey key = SealingKey.generate();
    assertEquals(key.publicKey(), SealingKey.fromPrivateKey(key.privateKey() + "\n").publicKey());
  }

  @Test
  void textMayStartWithAByteOrderMark() {
    assertJson("{'a':1}", Json.parse("\uFEFF{\"a\": 1}\r\n"));
  }

  @Test
  void theSitesCeilingMustCapTheAmountThatAToolNames() {
    Guard capped =
        Guard.builder("o").ceiling(SiteCeiling.per(Duration.ofDays(1)).cap("cents", 5)).build();
    Tool.Builder pay =
        Tool.builder("pay", "")
            .scope("public")
            .inputSchema("{\"properties\":{\"cents\":{},\"eur\":{}}}");
    capped.register(pay.limit("eur").handler(call -> 1));
    assertContains("no amount for it", capped.invoke("pay", Map.of("eur", 999, "cents", 0)));
    capped.register(Tool.builder("named", "").scope("public").limit("cents").handler(call -> 1));
    capped.register(
        Tool.builder("listed", "")
            .scope("public")
            .inputSchema("{\"properties\":{\"cents\":{}}}")
            .handler(call -> 1));
    capped.register(Tool.builder("free", "").scope("public").spendsNothing().handler(call -> 1));
    capped.register(Tool.builder("silent", "").scope("public").handler(call -> 1));
    assertEquals(
        List.of(true, true, true, false),
        Stream.of("named", "listed", "free", "silent")
            .map(tool -> capped.invoke(tool, Map.of("cents", 1)) instanceof Result.Allowed)
            .toList());
  }
}
