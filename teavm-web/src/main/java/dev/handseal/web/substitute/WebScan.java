package dev.handseal.web.substitute;

import org.teavm.jso.JSBody;

/** {@link dev.handseal.Scan} on JavaScript's regular expressions. */
public final class WebScan {
  private WebScan() {}

  public static boolean isSimple(String text) {
    return !hasOther(text);
  }

  @JSBody(params = "text", script = "return /[^ !#-[\\]-~]/.test(text);")
  private static native boolean hasOther(String text);
}
