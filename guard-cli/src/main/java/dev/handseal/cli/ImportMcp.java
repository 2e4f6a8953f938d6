package dev.handseal.cli;

import dev.handseal.BadInputException;
import dev.handseal.glyph.importer.Import;
import dev.handseal.glyph.importer.McpImporter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "mcp",
    description =
        "Imports the tools of an MCP server. A server that is a command is started, and ended.")
@SuppressWarnings("NullAway.Init")
final class ImportMcp implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin ImportOptions options;

  @Parameters(
      paramLabel = "URL_OR_COMMAND",
      description = "The server's address, or after -- its command and arguments.")
  List<String> server = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "FILE",
      description = "An MCP client's configuration, in JSON or TOML.")
  @Nullable Path config;

  @Option(names = "--server", paramLabel = "NAME", description = "With --from, only this server.")
  @Nullable String only;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      defaultValue = "60s",
      description = "How long a server has to answer. Default: 60s.")
  Duration timeout;

  @Override
  public Integer call() throws IOException {
    boolean remote = server.size() == 1 && Inputs.isUrl(server.get(0));
    if (server.isEmpty() == (config == null) || (only != null && config == null)) {
      throw new BadInputException(
          "give a URL, a command after --, or --from FILE with any --server");
    }
    if (!remote && !options.headerLines.isEmpty()) {
      throw new BadInputException("--header is for a server that is given by its URL");
    }
    options.checkTarget();
    McpImporter importer = new McpImporter(System.getenv(), timeout);
    Import result =
        config != null
            ? only == null ? importer.fromConfig(config) : importer.fromConfig(config, only)
            : remote
                ? importer.fromUrl(server.get(0), options.headers())
                : importer.fromCommand(server);
    return options.finish(result, spec.commandLine().getOut());
  }
}
