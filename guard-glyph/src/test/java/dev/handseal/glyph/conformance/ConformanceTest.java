package dev.handseal.glyph.conformance;

import static dev.handseal.testing.Fixtures.assertContains;
import static dev.handseal.testing.Fixtures.assertJson;
import static dev.handseal.testing.Fixtures.json;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.handseal.glyph.server.GlyphServlet;
import dev.handseal.glyph.testing.Bank;
import dev.handseal.jvm.Guard;
import dev.handseal.jvm.Json;
import dev.handseal.testing.Fixtures;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConformanceTest {
  private final Bank bank = new Bank(Guard.builder("bank.example"));

  /** By check, a fault: what it leaves of a route's answer that has this status. */
  private record Fault(String check, String route, int status, Consumer<Bank.Reply> change) {
    @Override
    public String toString() {
      return check;
    }
  }

  private static Consumer<Bank.Reply> set(String member, String value) {
    return reply -> reply.body = reply.object().with(member, json(value));
  }

  private static Consumer<Bank.Reply> replace(String text, String by) {
    return reply -> reply.body = Json.parse(reply.body.toString().replace(text, by));
  }

  private static Consumer<Bank.Reply> status(int status) {
    return reply -> reply.status = status;
  }

  static List<Fault> faults() {
    String echo = "/glyphs/conformance-echo";
    String confirmed = "/glyphs/conformance-requires-confirmation";
    return List.of(
        new Fault("discovery.health", "/health", 200, set("protocolVersion", "'0.2'")),
        new Fault("discovery.handshake.accept", "/handshake", 200, set("cardDepth", "'minimal'")),
        new Fault("discovery.handshake.reject", "/handshake", 426, status(200)),
        new Fault("discovery.lexicon", "/lexicon", 200, replace("\"safe\"", "\"fine\"")),
        new Fault("discovery.card.shape", echo, 200, set("idempotent", "'no'")),
        new Fault("discovery.card.signature", echo, 200, set("intent", "'Other.'")),
        new Fault("discovery.card.depthEnum", echo + "?depth=bogus", 400, status(200)),
        new Fault(
            "discovery.error.notFound",
            "/glyphs/conformance-no-such-tool",
            404,
            replace("NOT_FOUND", "MISSING")),
        new Fault(
            "discovery.schema.sanitization", "/lexicon", 200, replace("Never", "Never\\u202e")),
        new Fault("execution.call.success", echo + "/call", 200, status(500)),
        new Fault("execution.call.envelope", echo + "/call", 200, set("type", "'control'")),
        new Fault("execution.call.receipt", echo + "/call", 200, replace("\"0.3\"", "\"0.4\"")),
        new Fault(
            "execution.call.sanitization",
            echo + "/call",
            200,
            replace("\"afi\"", "\"a\\u202efi\"")),
        new Fault(
            "execution.call.inputValidation",
            echo + "/call",
            400,
            replace("VALIDATION_FAILED", "INTERNAL_ERROR")),
        new Fault(
            "execution.call.malformedJson",
            echo + "/call",
            400,
            replace("MALFORMED_JSON", "INTERNAL_ERROR")),
        new Fault(
            "execution.call.outputValidation",
            "/glyphs/conformance-invalid-output/call",
            502,
            status(200)),
        new Fault(
            "security.confirmation.required",
            confirmed + "/call",
            403,
            replace("CONFIRMATION_REQUIRED", "NO")),
        new Fault(
            "security.confirmation.invalid",
            confirmed + "/call",
            403,
            replace("INVALID_CONFIRMATION", "NO")),
        new Fault(
            "security.confirmation.unlocks",
            confirmed + "/prepare",
            200,
            set("confirmationToken", "'other'")),
        new Fault("security.auth.required", "/lexicon", 401, status(200)),
        new Fault("security.timeout", "/glyphs/conformance-slow/call", 504, status(200)),
        new Fault(
            "security.rateLimit", "/lexicon", 429, reply -> reply.headers.remove("Retry-After")),
        new Fault(
            "governance.card.depthIdentity", echo + "?depth=minimal", 200, set("id", "'other'")),
        new Fault("governance.manifest", echo + "/manifest", 200, set("securityImpact", "'some'")),
        new Fault("governance.keyRegistry", "/keys", 200, set("keys", "[]")));
  }

  private Report run(Conformance.Profile profile) throws Exception {
    return Conformance.run(bank.address(), Bank.TOKEN, profile, Duration.ofSeconds(20));
  }

  @BeforeEach
  void deploy() {
    GlyphServlet.Builder servlet =
        bank.builder(Fixtures.KEY)
            .timeout(Duration.ofMillis(400))
            .rateLimit(40, Duration.ofHours(1));
    ConformanceTools.all().forEach(servlet::tool);
    bank.servlet = servlet.build();
  }

  @AfterEach
  void stop() {
    bank.close();
  }

  @Test
  void ourServerPassesAllTwentyFiveAndEachHasAFault() throws Exception {
    Report report = run(Conformance.Profile.PRODUCTION);
    assertEquals(25, report.count("passed"), report.markdown());
    assertEquals(
        faults().stream().map(Fault::check).toList(),
        report.outcomes().stream().map(Report.Outcome::name).toList());
    assertJson(
        "{'discovery':true,'execution':true,'security':true,'governance':true}",
        report.json().get("levels"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void eachCheckFailsAgainstAServerThatIsBrokenInItsWay(Fault fault) throws Exception {
    bank.tamper =
        reply -> {
          if (reply.route.equals(fault.route) && reply.status == fault.status) {
            fault.change.accept(reply);
          }
        };
    Report report =
        run(
            fault.check.matches("(disc|exec).*")
                ? Conformance.Profile.MINIMAL
                : Conformance.Profile.PRODUCTION);
    assertFalse(report.ok());
    assertTrue(
        report.outcomes().stream()
            .anyMatch(each -> each.name().equals(fault.check) && each.status().equals("failed")),
        report.markdown());
  }

  @Test
  void aServerWithoutTheFixturesSkipsTheirChecksAndRunsNoToolOfItsOwn() throws Exception {
    bank.servlet = bank.builder(Fixtures.KEY).tool(bank.finish(Bank.pay("Pays."))).build();
    Report report = run(Conformance.Profile.SECURE);
    assertEquals(
        List.of(10L, 0L, 12L),
        Stream.of("passed", "failed", "skipped").map(report::count).toList());
    assertTrue(bank.requests.stream().noneMatch(route -> route.endsWith("/call")));
  }

  @Test
  void aServersWordsStayTextInTheReport() throws Exception {
    bank.tamper = replace("NOT_FOUND", "<b>|[a](b)");
    assertContains("\\<b\\>\\|\\[a\\](b)", run(Conformance.Profile.MINIMAL).markdown());
  }
}
