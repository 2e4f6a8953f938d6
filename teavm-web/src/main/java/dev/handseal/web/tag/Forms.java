package dev.handseal.web.tag;

import dev.handseal.BadInputException;
import dev.handseal.Table;
import dev.handseal.async.Task;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** The declarative forms of a page, its shadow roots and its frames. */
final class Forms {
  private final Doors doors;
  private List<FormTool> known = new ArrayList<>();

  Forms(Doors doors) {
    this.doors = doors;
  }

  /** Gives the guard each form that is there now, and returns the names that they have had. */
  Table<Boolean> survey() {
    List<FormTool> former = known;
    known = new ArrayList<>();
    Table<Boolean> names = new Table<>();
    for (FormTool form : former) {
      names.put(form.name, true);
      if (form.isPresent()) {
        known.add(form);
      } else {
        form.retire();
      }
    }
    JSObject closed = living(doors.formDoor.closedRoots);
    for (int i = 0; i < Js.length(closed); i++) {
      surveyRoot(Js.at(closed, i), names);
    }
    surveyWindow(Js.global("window"), names);
    return names;
  }

  private void surveyWindow(JSObject window, Table<Boolean> names) {
    if (doors.isOurs(window)) {
      doors.adopt(window);
      surveyRoot(Js.get(window, "document"), names);
      for (int i = 0; i < Js.length(window); i++) {
        surveyWindow(Js.at(window, i), names);
      }
    }
  }

  private void surveyRoot(JSObject root, Table<Boolean> names) {
    JSObject forms = formsIn(doors.formDoor.roots(root));
    for (int i = 0; i < Js.length(forms); i++) {
      FormTool form = toolOf(Js.at(forms, i));
      names.put(form.name, true);
      try {
        form.refresh();
      } catch (BadInputException wrong) {
        doors.guard.gate.warn("" + wrong.getMessage());
      }
    }
  }

  /**
   * Decides an agent's submit.
   *
   * @param values the form's data if the submit is only observed, or {@code undefined} if held
   */
  Task<Value> submit(JSObject form, JSObject submitter, JSObject values) {
    return toolOf(form).submit(submitter, values);
  }

  /** Otherwise {@code onchange="this.form.submit()"} would send an agent's values undecided. */
  private void watchScripts(JSObject prototype, String method, boolean firesEvent) {
    doors.wrap(
        prototype,
        method,
        (original, element, arguments) -> {
          FormTool form = find(element);
          if (form == null) {
            return Doors.apply(original, element, arguments);
          }
          form.onScriptSubmit(firesEvent, () -> Doors.apply(original, element, arguments));
          return Js.undefined();
        });
  }

  private @Nullable FormTool find(JSObject element) {
    for (FormTool form : known) {
      if (Js.same(form.element, element) && form.isPresent()) {
        return form;
      }
    }
    return null;
  }

  private FormTool toolOf(JSObject element) {
    FormTool found = find(element);
    if (found != null) {
      return found;
    }
    JSObject prototype = Js.get(Js.get(FormDoor.windowOf(element), "HTMLFormElement"), "prototype");
    watchScripts(prototype, "submit", false);
    watchScripts(prototype, "requestSubmit", true);
    FormTool form = new FormTool(doors, element);
    known.add(form);
    return form;
  }

  @JSBody(
      params = "roots",
      script =
          "return roots.flatMap(function(root) {"
              + "  return Array.from(root.querySelectorAll('form[toolname][tooldescription]')); });")
  private static native JSObject formsIn(JSObject roots);

  /** Drops the dead references from the list, and returns the roots that are in a document. */
  @JSBody(
      params = "kept",
      script =
          "for (var i = kept.length; i--;) if (!kept[i].deref()) kept.splice(i, 1);"
              + "return kept.map(function(ref) { return ref.deref(); })"
              + "  .filter(function(root) { return root.isConnected; });")
  private static native JSObject living(JSObject kept);
}
