package dev.handseal.web.substitute;

import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/**
 * What {@code StringBuilder} stands on in a page: JavaScript's own strings, which join without
 * copying. TeaVM's copies every character in and out of an array, and JSON is mostly joining.
 */
public class Rope {
  private JSObject text = empty();

  public final void add(String more) {
    text = join(text, more);
  }

  public final void add(Object more) {
    add(String.valueOf(more));
  }

  public final void add(char more) {
    text = joinUnit(text, more);
  }

  public final void add(int more) {
    text = joinNumber(text, more);
  }

  @Override
  public final String toString() {
    return finish(text);
  }

  @JSBody(script = "return '';")
  private static native JSObject empty();

  @JSBody(
      params = {"text", "more"},
      script = "return text + more;")
  private static native JSObject join(JSObject text, String more);

  @JSBody(
      params = {"text", "unit"},
      script = "return text + String.fromCharCode(unit);")
  private static native JSObject joinUnit(JSObject text, int unit);

  @JSBody(
      params = {"text", "number"},
      script = "return text + number;")
  private static native JSObject joinNumber(JSObject text, int number);

  @JSBody(params = "text", script = "return text;")
  private static native String finish(JSObject text);
}
