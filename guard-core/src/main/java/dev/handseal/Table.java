package dev.handseal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Values by text, in the order in which their keys came. The core's only map: a page gets one on
 * JavaScript's {@code Map}, since TeaVM's {@code HashMap} is large, and slow on keys that an agent
 * chose to collide.
 */
public final class Table<V> {
  private final Map<String, V> map = new LinkedHashMap<>();

  public @Nullable V get(String key) {
    return map.get(key);
  }

  public boolean has(String key) {
    return map.containsKey(key);
  }

  /** Sets the value, and returns whether the key is new. */
  public boolean put(String key, V value) {
    return map.put(key, value) == null;
  }

  /** Returns whether the key was there. */
  public boolean remove(String key) {
    return map.remove(key) != null;
  }

  public int size() {
    return map.size();
  }

  public List<String> keys() {
    return new ArrayList<>(map.keySet());
  }

  public List<V> values() {
    return new ArrayList<>(map.values());
  }
}
