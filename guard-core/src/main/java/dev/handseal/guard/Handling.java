package dev.handseal.guard;

import dev.handseal.async.Task;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.ledger.Ledger;
import dev.handseal.output.Sanitizer;
import dev.handseal.output.Spotlight;
import dev.handseal.port.Host;
import dev.handseal.receipt.Ending;
import org.jspecify.annotations.Nullable;

/** Runs an allowed call's handler, makes its result inert, and notes how it ended. */
record Handling(Host host, Ledger ledger, GuardedTool tool, Invocation call) {
  /** The hash of {@code {"findings":[],"modified":false}}, which is nearly every call's report. */
  static final String NOTHING_FOUND =
      "9674c2806dd0434e63172db3de3cedb62793caf5db9f425f1a27ada579f5bc81";

  Task<Outcome> run() {
    return Task.start(() -> tool.code.execute(call))
        .then(
            output -> Task.of(returned(output)),
            thrown -> {
              note(Ending.THREW, null, null);
              return Task.failed(thrown);
            });
  }

  private Outcome returned(ToolCode.Output output) {
    String outputHash = null;
    String reportHash = null;
    JsonValue inert = null;
    try {
      JsonValue value = output.json();
      if (tool.sanitized) {
        Sanitizer cleaned = Sanitizer.standard(value);
        value = cleaned.value();
        inert = cleaned.modified() ? value : null;
        reportHash = cleaned.modified() ? host.sha256(cleaned.report().canonical()) : NOTHING_FOUND;
      }
      outputHash = host.sha256(value.canonical());
      inert = tool.spotlit ? Spotlight.result(host, value) : inert;
    } catch (RuntimeException notJson) {
      // The call is over, and a result that no agent could be sent is still the handler's result.
    }
    note(Ending.RETURNED, outputHash, reportHash);
    JsonObject receipt = call.receipt();
    return new Outcome.Ran(output, inert, receipt == null ? "" : "" + receipt.text("id"));
  }

  private void note(String outcome, @Nullable String outputHash, @Nullable String reportHash) {
    JsonObject receipt = call.receipt();
    if (receipt != null) {
      ledger.note(
          receipt, new Ending(call.released() ? Ending.RELEASED : outcome, outputHash, reportHash));
    }
  }
}
