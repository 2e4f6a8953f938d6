package dev.handseal.web.panel;

import dev.handseal.web.js.Js;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** Builds elements. It has no way to take markup. */
final class Dom {
  private Dom() {}

  /** Adds an element to the parent, and returns it. Its class is also its {@code part}. */
  static JSObject add(JSObject parent, String tag, String part, String text) {
    JSObject element = create(tag, part);
    Js.set(element, "textContent", Js.of(text));
    append(parent, element);
    return element;
  }

  static JSObject add(JSObject parent, String tag, String part) {
    return add(parent, tag, part, "");
  }

  /** Adds a button that only a real click or key press works. */
  static JSObject button(JSObject parent, String action, String label, Runnable onPress) {
    JSObject button = add(parent, "button", "button", label);
    set(button, "data-action", action);
    Js.listen(
        button,
        "click",
        Js.callback(
            event -> {
              // The second half of a double click would land on whatever question came next.
              if (Js.isTrue(Js.get(event, "isTrusted"))
                  && Js.number(Js.get(event, "detail")) <= 1) {
                onPress.run();
              }
            }));
    return button;
  }

  /** Adds a control inside its label. */
  static JSObject field(JSObject parent, String label, String tag, String name) {
    JSObject wrapper = add(parent, "label", "field");
    add(wrapper, "span", "", label);
    JSObject control = add(wrapper, tag, "control");
    set(control, "name", name);
    return control;
  }

  /** Returns text from outside with each invisible character spelt out, line ends among them. */
  static String shown(String text) {
    return spellOut(text, false);
  }

  /** The same for indented JSON, whose line ends are its own. */
  static String shownJson(String text) {
    return spellOut(text, true);
  }

  @JSBody(
      params = {"text", "lines"},
      script =
          "return text.replace(new RegExp('[\\\\p{C}\\\\p{Z}\\\\p{Default_Ignorable_Code_Point}\\u2800]', 'gu'), function(c) {"
              + "  return c === ' ' || (lines && c === '\\n') ? c"
              + "    : '\\u27e8U+' + c.codePointAt(0).toString(16).toUpperCase().padStart(4, '0') + '\\u27e9'; });")
  private static native String spellOut(String text, boolean lines);

  @JSBody(
      params = {"tag", "part"},
      script =
          "var e = document.createElement(tag);"
              + "if (part) { e.className = part; e.setAttribute('part', part); } return e;")
  static native JSObject create(String tag, String part);

  @JSBody(
      params = {"parent", "child"},
      script = "parent.append(child);")
  static native void append(JSObject parent, JSObject child);

  @JSBody(
      params = {"element", "name", "value"},
      script = "element.setAttribute(name, value);")
  static native void set(JSObject element, String name, String value);

  @JSBody(
      params = {"element", "method"},
      script = "element[method]();")
  static native void call(JSObject element, String method);

  static void hide(JSObject element, boolean hidden) {
    Js.set(element, "hidden", Js.of(hidden));
  }

  /** Gives the holder the draft's children, unless they look the same. It keeps the focus. */
  @JSBody(
      params = {"holder", "draft"},
      script =
          "if (holder.isEqualNode(draft)) return;"
              + "var active = holder.getRootNode().activeElement, key = holder.contains(active) && active.outerHTML;"
              + "holder.replaceChildren.apply(holder, Array.from(draft.childNodes));"
              + "if (key) (Array.from(holder.querySelectorAll('button')).find(function(b) { return b.outerHTML === key; })"
              + "  || holder.closest('dialog')).focus();")
  static native void update(JSObject holder, JSObject draft);

  @JSBody(params = "holder", script = "return holder.cloneNode();")
  static native JSObject draftOf(JSObject holder);

  @JSBody(
      params = {"name", "text"},
      script =
          "var link = document.createElement('a');"
              + "link.href = URL.createObjectURL(new Blob([text], {type: 'application/json'}));"
              + "link.download = name; link.click(); setTimeout(URL.revokeObjectURL, 60000, link.href);")
  static native void download(String name, String text);
}
