package dev.handseal.browser;

import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.jvm.Json;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** An agent, played over the DevTools {@code WebMCP} domain as a browser's own would call. */
public final class Agent {
  /** A call under way. Its response has a {@code status}, and an {@code output} if it completed. */
  public record Call(String id, CompletableFuture<JsonObject> response) {
    /** Waits for the call, and returns its output. */
    public JsonValue output() {
      JsonObject done = response.join();
      return Objects.requireNonNull(done.get("output"), done::toString);
    }
  }

  private final DevTools devTools;
  private final Map<String, String> frameByTool = new ConcurrentHashMap<>();
  private final Map<String, CompletableFuture<JsonObject>> responses = new ConcurrentHashMap<>();

  public Agent(Tab tab) {
    devTools = tab.devTools();
    onTools("WebMCP.toolsAdded", tool -> frameByTool.put(tool.text("name"), tool.text("frameId")));
    onTools("WebMCP.toolsRemoved", tool -> frameByTool.remove(tool.text("name")));
    devTools.on(
        "Page.frameNavigated",
        event ->
            frameByTool
                .values()
                .removeIf(new Members("an event", event).object("frame").text("id")::equals));
    devTools.on(
        "WebMCP.toolResponded",
        event -> response(new Members("an event", event).text("invocationId")).complete(event));
    devTools.send("Page.enable", Map.of());
    devTools.send("WebMCP.enable", Map.of());
  }

  private void onTools(String event, Consumer<Members> action) {
    devTools.on(
        event,
        params ->
            new Members("an event", params)
                .array("tools")
                .items()
                .forEach(tool -> action.accept(new Members("a tool", tool))));
  }

  /** Returns the names of the tools that the agent is offered now. */
  public Set<String> tools() {
    return new TreeSet<>(frameByTool.keySet());
  }

  /** Calls a tool, once it is offered, and returns its output. */
  public JsonValue call(String tool, String inputJson) {
    return start(tool, inputJson).output();
  }

  public Call start(String tool, String inputJson) {
    Waiting.until("the tool " + tool, () -> frameByTool.containsKey(tool));
    JsonObject started =
        devTools.send(
            "WebMCP.invokeTool",
            Map.of(
                "frameId",
                frameByTool.getOrDefault(tool, ""),
                "toolName",
                tool,
                "input",
                Json.parse(inputJson)));
    String id = new Members("a reply", started).text("invocationId");
    return new Call(id, response(id).orTimeout(Waiting.SECONDS, TimeUnit.SECONDS));
  }

  public void cancel(Call call) {
    devTools.send("WebMCP.cancelInvocation", Map.of("invocationId", call.id));
  }

  private CompletableFuture<JsonObject> response(String id) {
    return responses.computeIfAbsent(id, first -> new CompletableFuture<>());
  }
}
