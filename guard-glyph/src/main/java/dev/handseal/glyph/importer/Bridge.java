package dev.handseal.glyph.importer;

import dev.handseal.glyph.server.GlyphTool;
import dev.handseal.json.JsonString;
import dev.handseal.json.Members;
import dev.handseal.jvm.Tool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An import's tools, callable. Closing it ends the processes and sessions that calls started. */
public final class Bridge implements AutoCloseable {
  private final Map<String, Upstream> upstreams = new HashMap<>();
  private final List<GlyphTool> tools = new ArrayList<>();

  /**
   * Reads the sources' settings now, and connects to each at its first call.
   *
   * @param environment the variables that hold the secrets which the import names
   */
  public Bridge(Import imported, Map<String, String> environment, Duration timeout) {
    for (Import.Item item : imported.items.values()) {
      Upstream upstream =
          upstreams.computeIfAbsent(
              item.source(),
              name ->
                  open(
                      new Members(
                          "the source " + JsonString.quote(name), imported.sources.get(name)),
                      new Secrets(environment),
                      timeout));
      Tool tool = Tool.from(item.tool()).handler(call -> upstream.call(item, call.input()));
      tools.add(GlyphTool.of(tool, item.details()));
    }
  }

  private static Upstream open(Members source, Secrets secrets, Duration timeout) {
    return switch (source.text("kind")) {
      case "openapi" -> new RestUpstream(source, secrets, timeout);
      case "mcp" -> McpUpstream.open(source, secrets, timeout);
      default -> throw source.wrong("kind", "mcp or openapi");
    };
  }

  public List<GlyphTool> tools() {
    return List.copyOf(tools);
  }

  @Override
  public void close() {
    upstreams.values().forEach(Upstream::close);
  }
}
