package dev.handseal.glyph.importer;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.handseal.BadInputException;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.jvm.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** An MCP client's configuration file: JSON, which may have comments, or TOML. */
final class McpConfig {
  private static final int MAX_BYTES = 64 << 20;

  private McpConfig() {}

  /** Returns the servers by name, from whichever member this client keeps them in. */
  static Members servers(Path file) {
    try {
      Members config = new Members("the configuration", parse(file));
      for (Members owner : List.of(config, config.object("mcp"))) {
        for (String name : List.of("mcpServers", "mcp_servers", "servers")) {
          if (owner.has(name)) {
            return owner.object(name);
          }
        }
      }
      throw new BadInputException("it has no mcpServers, mcp_servers or servers");
    } catch (JsonProcessingException malformed) {
      // Its own message would quote the file, which holds secrets.
      JsonLocation at = malformed.getLocation();
      throw new BadInputException(
          file + ": malformed" + (at == null ? "" : " at line " + at.getLineNr()));
    } catch (IOException unreadable) {
      throw new BadInputException(
          file
              + (unreadable instanceof NoSuchFileException
                  ? ": no such file"
                  : ": cannot be read"));
    } catch (BadInputException unfit) {
      throw new BadInputException(file + ": " + unfit.getMessage());
    }
  }

  private static JsonValue parse(Path file) throws IOException {
    if (Files.size(file) > MAX_BYTES) {
      throw new BadInputException("it is larger than 64 MiB");
    }
    JsonNode tree =
        file.toString().endsWith(".toml")
            ? new TomlMapper().readTree(Files.readString(file).replaceFirst("^\uFEFF", ""))
            : JsonMapper.builder()
                .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                .build()
                .readTree(Files.readAllBytes(file));
    return Json.parse(tree.toString());
  }
}
