package dev.handseal.web.guard;

import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.port.Host;
import dev.handseal.web.storage.WebStorage;
import java.util.ArrayList;
import java.util.List;

/**
 * The tools that a site has registered on any of its routes, as JSON Lines. They are kept for the
 * tab, or in observe mode for the browser.
 */
public final class SeenTools {
  private static final String KEY = "tools";
  private static final int MAX_CHARS = 1 << 19;

  private final Host host;
  private final WebStorage storage;
  private List<String> unwritten = new ArrayList<>();

  SeenTools(Host host, boolean lasting) {
    this.host = host;
    this.storage = new WebStorage(lasting);
  }

  /** Notes a tool. A page's tools are written together, a moment later. */
  void add(JsonObject tool) {
    if (unwritten.isEmpty()) {
      host.pause(0).always(this::write);
    }
    unwritten.add(tool + "\n");
  }

  private String write() {
    String stored = storage.read(KEY);
    String known = stored == null ? "" : stored;
    String all = known;
    for (String line : unwritten) {
      if (known.indexOf(line) < 0) {
        all = all + line;
      }
    }
    unwritten = new ArrayList<>();
    // The site's own storage is not to be filled: the oldest go.
    while (all.length() > MAX_CHARS) {
      all = all.substring(all.indexOf("\n") + 1);
    }
    storage.write(KEY, all);
    return all;
  }

  List<JsonValue> all() {
    List<JsonValue> tools = new ArrayList<>();
    String text = write();
    for (int end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n")) {
      tools.add(host.parse(text.substring(0, end)));
      text = text.substring(end + 1);
    }
    return tools;
  }

  void forget() {
    unwritten = new ArrayList<>();
    storage.erase(KEY);
  }
}
