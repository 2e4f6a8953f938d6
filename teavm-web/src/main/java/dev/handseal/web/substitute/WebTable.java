package dev.handseal.web.substitute;

import dev.handseal.web.js.Js;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** {@link dev.handseal.Table} on JavaScript's {@code Map}. */
public final class WebTable<V> {
  /** TeaVM hands an object of a known Java class to JavaScript as it is, and wraps any other. */
  static final class Cell<V> {
    final V value;

    Cell(V value) {
      this.value = value;
    }
  }

  private final JSObject map = newMap();

  public @Nullable V get(String key) {
    Cell<V> cell = find(map, key);
    return cell == null ? null : cell.value;
  }

  public boolean has(String key) {
    return get(key) != null;
  }

  public boolean put(String key, V value) {
    int before = size();
    set(map, key, new Cell<>(value));
    return size() > before;
  }

  public boolean remove(String key) {
    return erase(map, key);
  }

  public int size() {
    return count(map);
  }

  public List<String> keys() {
    JSObject all = keysOf(map);
    List<String> keys = new ArrayList<>();
    for (int i = 0; i < Js.length(all); i++) {
      keys.add(Js.text(Js.at(all, i)));
    }
    return keys;
  }

  public List<@Nullable V> values() {
    List<@Nullable V> values = new ArrayList<>();
    for (String key : keys()) {
      values.add(get(key));
    }
    return values;
  }

  @JSBody(script = "return new Map();")
  private static native JSObject newMap();

  @JSBody(
      params = {"map", "key"},
      script = "return map.get(key) || null;")
  private static native <V> @Nullable Cell<V> find(JSObject map, String key);

  @JSBody(
      params = {"map", "key", "cell"},
      script = "map.set(key, cell);")
  private static native void set(JSObject map, String key, Cell<?> cell);

  @JSBody(
      params = {"map", "key"},
      script = "return map['delete'](key);")
  private static native boolean erase(JSObject map, String key);

  @JSBody(params = "map", script = "return map.size;")
  private static native int count(JSObject map);

  @JSBody(params = "map", script = "return Array.from(map.keys());")
  private static native JSObject keysOf(JSObject map);
}
