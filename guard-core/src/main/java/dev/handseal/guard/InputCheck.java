package dev.handseal.guard;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.port.Host;
import dev.handseal.schema.Fields;
import dev.handseal.schema.Schema;
import dev.handseal.tool.Definition;
import org.jspecify.annotations.Nullable;

/** A tool's input schema, read once. In a page, the code that reads it is a part of its own. */
final class InputCheck {
  /** Complete once either method has succeeded, and so before any decision. */
  final Fields fields = new Fields();

  private final Host host;
  private final Definition tool;
  private final boolean validates;
  private final boolean intercepted;
  private @Nullable Schema schema;
  private @Nullable String warning;

  InputCheck(Host host, Definition tool, boolean validates, boolean intercepted) {
    this.host = host;
    this.tool = tool;
    this.validates = validates;
    this.intercepted = intercepted;
  }

  /** Gives why the input will go unvalidated, or "". Fails where that is not acceptable. */
  Task<String> prepare() {
    JsonValue given = tool.inputSchema();
    return given == null ? Task.of("") : host.schema(() -> Task.of(read(given)));
  }

  /** Gives what is wrong with the input, or "". */
  Task<String> problem(JsonValue input) {
    JsonValue given = tool.inputSchema();
    return given == null
        ? Task.of("")
        : host.schema(
            () -> {
              read(given);
              String problem = schema == null ? null : schema.problem(input);
              return Task.of(problem == null ? "" : problem);
            });
  }

  private String read(JsonValue given) {
    if (warning == null) {
      fields.read(given);
      try {
        schema = validates ? new Schema(given, host, !intercepted) : null;
        warning = "";
      } catch (BadInputException unsupported) {
        String why =
            "tool "
                + JsonString.quote(tool.name())
                + ": inputSchema cannot be judged: "
                + unsupported.getMessage();
        if (!intercepted) {
          throw new BadInputException(why + ". Mend it, or set validate: false");
        }
        warning = why + ". Its input is not validated";
      }
    }
    return warning;
  }
}
