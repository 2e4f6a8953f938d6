package dev.handseal.glyph.conformance;

import static dev.handseal.BadInputException.require;
import static dev.handseal.glyph.conformance.ConformanceTools.CONFIRMED;

import dev.handseal.glyph.ErrorCode;
import dev.handseal.glyph.Http;
import dev.handseal.jvm.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The third level: confirmation, tokens, the timeout and the rate limit. */
final class Security {
  private static final String EMPTY = "{\"input\":{}}";
  private static final int MAX_REQUESTS = 200;

  /** It runs after every other check, since it uses up what the server allows. */
  static final Check RATE_LIMIT = new Check("rateLimit", Security::rateLimit);

  static final List<Check> CHECKS =
      List.of(
          new Check(
              "confirmation.required",
              server ->
                  Probe.expect(ErrorCode.CONFIRMATION_REQUIRED, server.call(CONFIRMED, EMPTY))),
          new Check(
              "confirmation.invalid",
              server ->
                  Probe.expect(
                      ErrorCode.INVALID_CONFIRMATION,
                      confirmed(server, UUID.randomUUID().toString()))),
          new Check("confirmation.unlocks", Security::unlocks),
          new Check("auth.required", Security::needsToken),
          new Check(
              "timeout",
              server ->
                  Probe.expect(
                      ErrorCode.HANDLER_TIMEOUT, server.call(ConformanceTools.SLOW, EMPTY))),
          RATE_LIMIT);

  private Security() {}

  private static Http.Answer confirmed(Probe server, String token)
      throws IOException, InterruptedException {
    return server.call(CONFIRMED, Json.text(Map.of("input", Map.of(), "confirmationToken", token)));
  }

  private static void unlocks(Probe server) throws IOException, InterruptedException {
    String token =
        Probe.object(server.post(server.fixture(CONFIRMED) + "/prepare", EMPTY))
            .text("confirmationToken");
    Probe.ok(confirmed(server, token));
    require(confirmed(server, token).status() == 403, "a ticket serves twice");
  }

  private static void needsToken(Probe server) throws IOException, InterruptedException {
    if (!server.hasToken()) {
      throw new Check.Skip("no token was given");
    }
    int status = server.getWithoutToken("/lexicon").status();
    require(status == 401 || status == 403, "without a token, the status is " + status);
  }

  private static void rateLimit(Probe server) throws IOException, InterruptedException {
    for (int sent = 0; sent < MAX_REQUESTS; sent++) {
      Http.Answer answer = server.get("/lexicon");
      if (answer.status() == ErrorCode.RATE_LIMITED.status()) {
        Probe.expect(ErrorCode.RATE_LIMITED, answer);
        require(
            answer.headers().firstValue("Retry-After").orElse("").matches("\\d+"),
            "Retry-After gives no seconds");
        return;
      }
    }
    throw new Check.Skip("200 requests met no limit");
  }
}
