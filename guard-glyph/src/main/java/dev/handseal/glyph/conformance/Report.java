package dev.handseal.glyph.conformance;

import dev.handseal.json.JsonObject;
import dev.handseal.jvm.Json;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How a server fared. A level passes when none of its checks fails; a skip is no failure. */
public record Report(URI address, Conformance.Profile profile, List<Outcome> outcomes) {
  /**
   * One check's end: {@code passed}, {@code failed} or {@code skipped}, and why if not the first.
   */
  public record Outcome(String level, String check, String status, String detail) {
    public String name() {
      return level + "." + check;
    }
  }

  public boolean ok() {
    return count("failed") == 0;
  }

  public long count(String status) {
    return outcomes.stream().filter(outcome -> outcome.status.equals(status)).count();
  }

  private Map<String, Boolean> levels() {
    Map<String, Boolean> levels = new LinkedHashMap<>();
    outcomes.forEach(
        each -> levels.merge(each.level, !each.status.equals("failed"), Boolean::logicalAnd));
    return levels;
  }

  private String profileName() {
    return profile.name().toLowerCase(Locale.ROOT);
  }

  public JsonObject json() {
    List<JsonObject> checks =
        outcomes.stream()
            .map(
                each ->
                    JsonObject.builder()
                        .text("name", each.name())
                        .text("status", each.status)
                        .text("detail", each.detail.isEmpty() ? null : each.detail)
                        .build())
            .toList();
    return JsonObject.builder()
        .flag("ok", ok())
        .text("url", address.toString())
        .text("profile", profileName())
        .put("levels", Json.of(levels()))
        .list("checks", checks)
        .build();
  }

  /** Returns the report in Markdown. What the server said is escaped, and stays text. */
  public String markdown() {
    StringBuilder out = new StringBuilder("# Glyph 1.0 conformance\n\n");
    out.append(escape(address.toString()))
        .append(", profile ")
        .append(profileName())
        .append(": ")
        .append(
            count("passed")
                + " passed, "
                + count("failed")
                + " failed, "
                + count("skipped")
                + " skipped.\n");
    levels()
        .forEach(
            (level, passed) -> {
              out.append("\n## " + level + ": " + (passed ? "passed" : "failed"));
              out.append("\n\n| Check | Result | Detail |\n|---|---|---|\n");
              outcomes.stream()
                  .filter(each -> each.level.equals(level))
                  .forEach(
                      each ->
                          out.append(
                              "| "
                                  + each.check
                                  + " | "
                                  + each.status
                                  + " | "
                                  + escape(each.detail)
                                  + " |\n"));
            });
    return out.toString();
  }

  private static String escape(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}]", "?").replaceAll("[\\\\`*_\\[\\]<>|&~]", "\\\\$0");
  }
}
