package dev.handseal.glyph.conformance;

import dev.handseal.BadInputException;
import dev.handseal.glyph.Http;
import dev.handseal.glyph.Wire;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the suite against a server. It calls no tool but the {@link ConformanceTools}. */
public final class Conformance {
  /** How many of the levels a server is held to. */
  public enum Profile {
    MINIMAL,
    SECURE,
    PRODUCTION
  }

  private record Level(String name, Profile from, List<Check> checks) {}

  private static final List<Level> LEVELS =
      List.of(
          new Level("discovery", Profile.MINIMAL, Discovery.CHECKS),
          new Level("execution", Profile.MINIMAL, Execution.CHECKS),
          new Level("security", Profile.SECURE, Security.CHECKS),
          new Level("governance", Profile.PRODUCTION, Governance.CHECKS));

  private Conformance() {}

  /**
   * Runs a profile's checks.
   *
   * @param timeout for each answer; longer than the server's own for handlers
   * @throws IOException if the server cannot be reached at all
   */
  public static Report run(URI address, @Nullable String token, Profile profile, Duration timeout)
      throws IOException, InterruptedException {
    Probe server = new Probe(new Http(timeout), address, token == null ? null : Wire.token(token));
    server.getWithoutToken("/health");
    List<Report.Outcome> outcomes = new ArrayList<>();
    int rateLimitAt = -1;
    for (Level level : LEVELS) {
      for (Check check : level.from.compareTo(profile) <= 0 ? level.checks : List.<Check>of()) {
        if (check.equals(Security.RATE_LIMIT)) {
          rateLimitAt = outcomes.size();
        } else {
          outcomes.add(run(level.name, check, server));
        }
      }
    }
    if (rateLimitAt >= 0) {
      outcomes.add(rateLimitAt, run("security", Security.RATE_LIMIT, server));
    }
    return new Report(address, profile, outcomes);
  }

  private static Report.Outcome run(String level, Check check, Probe server)
      throws InterruptedException {
    try {
      check.body().run(server);
      return new Report.Outcome(level, check.name(), "passed", "");
    } catch (Check.Skip skip) {
      return new Report.Outcome(level, check.name(), "skipped", "" + skip.getMessage());
    } catch (BadInputException wrong) {
      return new Report.Outcome(level, check.name(), "failed", "" + wrong.getMessage());
    } catch (IOException failure) {
      return new Report.Outcome(level, check.name(), "failed", Http.explain(failure));
    }
  }
}
