package dev.handseal.web;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.manifest.Standing;
import dev.handseal.web.host.WebHost;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** The script tag: it makes {@code Handseal.page}, and puts it in front of {@code registerTool}. */
final class Tag {
  private Tag() {}

  static void start(WebHost host, JSObject api, JSObject script) {
    if (!Js.isMissing(attribute(script, "manual"))) {
      return;
    }
    WebGuard guard = new WebGuard(options(host, script));
    Js.set(api, "page", guard.api());
    if (ModelContexts.isPresent()) {
      JSObject owner = ModelContexts.owner(ModelContexts.current());
      JSObject original = Js.get(owner, "registerTool");
      Bridge.defineAsync(
          owner,
          "registerTool",
          (context, tool, options, c) ->
              new Registration(guard, context, original, options).intercept(tool));
    }
  }

  private static Options options(WebHost host, JSObject script) {
    JSObject given = Js.object();
    Js.set(given, "origin", attribute(script, "origin"));
    Js.set(given, "originKey", attribute(script, "origin-key"));
    Js.set(given, "account", attribute(script, "account"));
    Js.set(given, "mode", attribute(script, "mode"));
    Js.set(given, "engine", attribute(script, "engine"));
    Js.set(given, "manifest", Js.of(!Js.text(attribute(script, "manifest")).equals("off")));
    try {
      return new Options(host, given);
    } catch (BadInputException wrong) {
      // Throwing would leave the page's tools unguarded.
      Options closed = new Options(host, Js.undefined());
      closed.manifest =
          () -> Task.of(Standing.unavailable("the script tag is wrong: " + wrong.getMessage()));
      return closed;
    }
  }

  @JSBody(
      params = {"script", "name"},
      script = "return script.getAttribute('data-' + name);")
  private static native JSObject attribute(JSObject script, String name);
}
