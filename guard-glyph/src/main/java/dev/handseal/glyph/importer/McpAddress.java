package dev.handseal.glyph.importer;

import dev.handseal.BadInputException;
import dev.handseal.glyph.Http;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.Members;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach one MCP server, with its secrets filled in.
 *
 * @param command empty for a server that has a {@code url}
 */
record McpAddress(
    List<String> command,
    Map<String, String> environment,
    @Nullable Path directory,
    @Nullable URI url,
    boolean sse,
    Map<String, String> headers) {

  /** Reads a source, or the entry that it names in a client's configuration. */
  static McpAddress of(Members source, Secrets secrets) {
    Members entry = source;
    if (source.has("config")) {
      Members servers = McpConfig.servers(Path.of(source.text("config")));
      if (!servers.has(source.text("server"))) {
        throw new BadInputException(
            source.text("config") + " has no server " + JsonString.quote(source.text("server")));
      }
      entry = new Members("its entry", servers.json().get(source.text("server")));
    }
    if (entry.flag("disabled", false) || !entry.flag("enabled", true)) {
      throw new BadInputException("it is disabled");
    }
    if (entry.has("command")) {
      return process(entry, source, secrets);
    }
    if (!entry.has("url") && !entry.has("serverUrl")) {
      throw new BadInputException("it has neither a command nor a url");
    }
    return remote(entry, secrets);
  }

  private static McpAddress process(Members entry, Members source, Secrets secrets) {
    List<String> command = new ArrayList<>(List.of(secrets.fill(entry.text("command"))));
    if (entry.has("args")) {
      // A command line was filled in by its shell.
      entry.array("args").items().stream()
          .map(Secrets::plain)
          .forEach(
              argument -> command.add(source.has("config") ? secrets.fill(argument) : argument));
    }
    Path start = Path.of(source.text("cwd"));
    return new McpAddress(
        command,
        secrets.fill(entry.object("env")),
        entry.has("cwd") ? start.resolve(entry.text("cwd")) : start,
        null,
        false,
        Map.of());
  }

  private static McpAddress remote(Members entry, Secrets secrets) {
    URI url = Http.address(secrets.fill(entry.text(entry.has("url") ? "url" : "serverUrl")));
    JsonObject headers = entry.object(entry.has("headers") ? "headers" : "http_headers").json();
    if (entry.has("bearer_token_env_var")) {
      headers =
          headers.with(
              "Authorization",
              new JsonString("Bearer ${" + entry.text("bearer_token_env_var") + "}"));
    }
    return new McpAddress(
        List.of(),
        Map.of(),
        null,
        url,
        "sse".equals(entry.json().text("type")) || url.getPath().endsWith("/sse"),
        secrets.headers(new Members("headers", headers), url));
  }

  /** Returns the server's process, which gets none of Handseal's own variables. */
  ProcessBuilder process() {
    ProcessBuilder process = new ProcessBuilder(command);
    process.environment().keySet().removeIf(name -> name.startsWith("HANDSEAL_"));
    process.environment().putAll(environment);
    return directory == null ? process : process.directory(directory.toFile());
  }

  @Override
  public String toString() {
    return url == null ? command.get(0) : url.getHost();
  }
}
