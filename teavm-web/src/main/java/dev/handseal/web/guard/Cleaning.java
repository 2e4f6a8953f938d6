package dev.handseal.web.guard;

import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.output.Sanitizer;
import dev.handseal.web.js.JsJson;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** The export {@code sanitize}. */
public final class Cleaning {
  private Cleaning() {}

  /** Returns {@code {value, report}}. */
  public static JSObject sanitize(JSObject given, JSObject options) {
    String profile =
        Options.choice(
            JsJson.options("sanitize's options", options, "profile", ""), "profile", "glyph");
    JsonValue value = JsJson.readAsSent(given);
    Sanitizer cleaned =
        profile == null ? Sanitizer.standard(value) : Sanitizer.glyph(value, text -> nfkc(text));
    return JsJson.write(
        JsonObject.builder().put("value", cleaned.value()).put("report", cleaned.report()).build());
  }

  @JSBody(params = "text", script = "return text.normalize('NFKC');")
  private static native String nfkc(String text);
}
