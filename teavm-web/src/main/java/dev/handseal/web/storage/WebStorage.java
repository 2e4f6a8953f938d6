package dev.handseal.web.storage;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;

/** Handseal's keys in web storage, which may be absent or full. No method throws. */
public final class WebStorage {
  private final boolean lasting;

  /** Takes true for {@code localStorage}, and false for {@code sessionStorage}. */
  public WebStorage(boolean lasting) {
    this.lasting = lasting;
  }

  /** Returns whether the text was stored. */
  public boolean write(String key, String text) {
    return "".equals(use(lasting, "setItem", key, text));
  }

  public @Nullable String read(String key) {
    return use(lasting, "getItem", key, "");
  }

  public void erase(String key) {
    use(lasting, "removeItem", key, "");
  }

  @JSBody(
      params = {"lasting", "method", "key", "text"},
      script =
          "try { var got = (lasting ? localStorage : sessionStorage)[method]('handseal:' + key, text);"
              + "  return got === undefined ? '' : got; } catch (e) { return null; }")
  private static native @Nullable String use(
      boolean lasting, String method, String key, String text);
}
