package dev.handseal.web.storage;

import dev.handseal.store.Notes;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;

/** Notes in {@code localStorage}, whose writes outlive a navigation that has already begun. */
final class LocalNotes implements Notes {
  private final Notes spare;

  LocalNotes(Notes spare) {
    this.spare = spare;
  }

  @Override
  public void put(String key, String note) {
    if (!write(key, note)) {
      spare.put(key, note);
    }
  }

  @Override
  public @Nullable String get(String key) {
    String note = read(key);
    return note != null ? note : spare.get(key);
  }

  @Override
  public void remove(String key) {
    erase(key);
    spare.remove(key);
  }

  @JSBody(
      params = {"key", "note"},
      script =
          "try { localStorage.setItem('handseal:' + key, note); return true; } catch (e) { return false; }")
  private static native boolean write(String key, String note);

  @JSBody(
      params = "key",
      script = "try { return localStorage.getItem('handseal:' + key); } catch (e) { return null; }")
  private static native @Nullable String read(String key);

  @JSBody(
      params = "key",
      script = "try { localStorage.removeItem('handseal:' + key); } catch (e) {}")
  private static native void erase(String key);
}
