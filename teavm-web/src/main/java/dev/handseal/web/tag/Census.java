package dev.handseal.web.tag;

import dev.handseal.Table;
import dev.handseal.async.Task;
import dev.handseal.json.JsonString;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.Value;
import org.teavm.jso.JSObject;

/** Compares the tools that WebMCP lists with those that are guarded, and reports the rest. */
final class Census {
  final Forms forms;

  private final Doors doors;
  private final Table<Boolean> reported = new Table<>();
  private boolean awaitsDocument;

  Census(Doors doors) {
    this.doors = doors;
    this.forms = new Forms(doors);
  }

  Task<Value> take() {
    JSObject document = Js.global("document");
    // Half a form would not match its manifest entry.
    if (Js.text(Js.get(document, "readyState")).equals("loading")) {
      if (!awaitsDocument) {
        Js.listen(document, "DOMContentLoaded", Js.callback(event -> take()));
      }
      awaitsDocument = true;
      return Task.of(Value.nothing());
    }
    // A form that goes between the two looks is in the first, and one that comes is in the second.
    Table<Boolean> before = forms.survey();
    return doors
        .tools()
        .map(
            tools -> {
              Table<Boolean> after = forms.survey();
              for (int i = 0; i < Js.length(tools.js); i++) {
                JSObject tool = Js.at(tools.js, i);
                String name = Js.text(Js.get(tool, "name"));
                JSObject window = Js.get(tool, "window");
                boolean ours = Js.isMissing(window) || doors.isOurs(window);
                if (ours && !doors.guarded.has(name) && !before.has(name) && !after.has(name)) {
                  report(name);
                }
              }
              return tools;
            });
  }

  private void report(String name) {
    if (reported.put(name, true)) {
      doors.guard.gate.warn(
          "tool "
              + JsonString.quote(name)
              + " is not guarded. Make handseal.js the first script of its page");
      doors.guard.events().emit("tool-escaped", "tool", new JsonString(name));
      doors.panel.escaped(name);
    }
  }
}
