package dev.handseal.guard;

import dev.handseal.decision.Reason;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a call came out, unless its handler threw. */
public sealed interface Outcome {
  /** The handler ran and returned. */
  record Ran(ToolCode.Output output, String receiptId) implements Outcome {}

  /**
   * The handler did not run.
   *
   * @param receiptId null only if no receipt could be stored
   */
  record Refused(Reason reason, String detail, @Nullable String receiptId) implements Outcome {
    /** Returns the refusal as an agent gets it, in both 7h3's shape and MCP's. */
    public JsonObject json() {
      List<JsonObject> content = new ArrayList<>();
      content.add(
          JsonObject.builder()
              .text("type", "text")
              .text("text", "Refused (" + reason.code() + "): " + detail + ". " + reason.hint())
              .build());
      return JsonObject.builder()
          .flag("ok", false)
          .flag("refused", true)
          .text("reason", reason.code())
          .text("detail", detail)
          .text("hint", reason.hint())
          .orNull("receiptId", receiptId == null ? null : new JsonString(receiptId))
          .flag("isError", true)
          .list("content", content)
          .build();
    }
  }
}
