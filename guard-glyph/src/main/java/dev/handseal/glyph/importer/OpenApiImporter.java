package dev.handseal.glyph.importer;

import dev.handseal.BadInputException;
import dev.handseal.glyph.Http;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.jvm.Json;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.ParseOptions;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Imports the operations of an OpenAPI 3 document, through swagger-parser, which is for the user to
 * add.
 */
public final class OpenApiImporter {
  private static final String SOURCE = "openapi";
  private static final List<String> METHODS =
      List.of("get", "put", "post", "delete", "options", "head", "patch", "trace");

  private OpenApiImporter() {}

  /**
   * Imports a document in JSON or YAML. It reads no other file and makes no request.
   *
   * @param baseUrl where calls go, or null for the document's first server
   * @param headers for every call, with values that name their secrets: {@code Bearer ${TOKEN}}
   */
  public static Import from(
      String document, @Nullable String baseUrl, Map<String, String> headers) {
    Members api = new Members("the document", parse(document));
    String title = api.object("info").json().text("title");
    String provider = title == null || title.isBlank() ? SOURCE : title;
    Import result = new Import();
    result.sources.put(
        SOURCE,
        JsonObject.builder()
            .text("kind", SOURCE)
            .text("url", Http.address(baseUrl == null ? server(api) : baseUrl).toString())
            .put("headers", Secrets.storable(headers))
            .build());
    JsonObject paths = api.object("paths").json();
    for (int i = 0; i < paths.size(); i++) {
      String path = paths.name(i);
      try {
        if (!path.startsWith("x-")) {
          add(
              result,
              api,
              path,
              new Inliner(api.json()).follow("the path", paths.value(i)),
              provider);
        }
      } catch (BadInputException unfit) {
        result.skip(path, "" + unfit.getMessage());
      }
    }
    return result;
  }

  private static void add(Import to, Members api, String path, Members item, String provider) {
    for (String name : METHODS) {
      if (item.has(name)) {
        String method = name.toUpperCase(Locale.ROOT);
        Operation operation = new Operation(api.json(), method, path, item.object(name));
        to.add(method + " " + path, () -> operation.item(item, provider, SOURCE));
      }
    }
  }

  /**
   * Schemas are taken from the text itself: the parser's model rewrites dates and guesses types.
   */
  private static JsonValue parse(String document) {
    String text = document.replaceFirst("^\uFEFF", "");
    JsonValue tree = text.stripLeading().startsWith("{") ? Json.parse(text) : YamlReader.read(text);
    ParseOptions options = new ParseOptions();
    // Resolving would fetch whatever files and addresses the document names.
    options.setResolve(false);
    SwaggerParseResult read = new OpenAPIV3Parser().readContents(tree.toString(), null, options);
    if (read.getOpenAPI() == null) {
      List<String> faults = Objects.requireNonNullElse(read.getMessages(), List.of());
      throw new BadInputException(
          "it is not an OpenAPI 3 document"
              + (faults.isEmpty() ? "" : ": " + faults.get(0).strip().replaceAll("\\s+", " ")));
    }
    return tree;
  }

  private static String server(Members api) {
    JsonArray servers = api.has("servers") ? api.array("servers") : new JsonArray(List.of());
    Members first =
        new Members("the server", servers.size() == 0 ? JsonObject.empty() : servers.get(0));
    String url = String.valueOf(first.json().text("url"));
    JsonObject variables = first.object("variables").json();
    for (int i = 0; i < variables.size(); i++) {
      JsonValue value =
          new Members("a server's variable", variables.value(i)).json().get("default");
      url = url.replace("{" + variables.name(i) + "}", value == null ? "" : Secrets.plain(value));
    }
    if (!url.contains("://")) {
      throw new BadInputException(
          "it names no absolute server address, so a base URL must be given");
    }
    return url;
  }
}
