package dev.handseal.guard;

import dev.handseal.async.Task;
import dev.handseal.grant.Token;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.ledger.Book;
import dev.handseal.ledger.Tally;
import dev.handseal.manifest.VerifiedManifest;
import dev.handseal.port.Host;
import dev.handseal.tool.Policy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds a page's grants to the tools as the visitor knew them. For each grant and tool, the ledger
 * keeps the forms that count: those at the time of the grant, or else at its first call, and any
 * that were accepted since. A form is a row of the tool table, or an entry of the manifest.
 */
final class ToolPins {
  private static final int MAX_FORMS = 64;

  private ToolPins() {}

  /** Pins a grant to the tools that it covers: those of this page, and of the manifest. */
  static Task<Boolean> pinCovered(
      Host host,
      Book book,
      Token grant,
      List<GuardedTool> live,
      @Nullable VerifiedManifest manifest) {
    for (GuardedTool tool : live) {
      Policy policy = tool.policy();
      JsonObject form = policy.form();
      if (form != null && grant.covers(policy.scope(), policy.definition().readOnly(), 0)) {
        // In place of the form that it had before the manifest gave it terms.
        book.keep(of(book, grant, form), new JsonArray(new ArrayList<>()));
        pin(book, grant, form);
      }
    }
    return manifest == null ? Task.done() : host.manifest(() -> pinListed(book, grant, manifest));
  }

  private static Task<Boolean> pinListed(Book book, Token grant, VerifiedManifest manifest) {
    for (JsonObject entry : manifest.entries().sheets()) {
      if (grant.covers("" + entry.text("scope"), "READ".equals(entry.text("method")), 0)) {
        pin(book, grant, entry);
      }
    }
    return Task.done();
  }

  static void pin(Book book, Token grant, JsonObject form) {
    add(book, of(book, grant, form), form);
  }

  private static Tally of(Book book, Token grant, JsonObject form) {
    return book.tally(grant.hash() + form.text("name"), "", grant.expiresAt());
  }

  static void add(Book book, Tally pin, JsonObject form) {
    JsonArray known = pin.value() instanceof JsonArray forms ? forms : null;
    if (known == null || !known.contains(form)) {
      List<JsonValue> forms = new ArrayList<>();
      for (int i = 0; known != null && i < known.size(); i++) {
        // The first stays, since it is the one that the visitor gave the grant for.
        if (i != 1 || known.size() < MAX_FORMS) {
          forms.add(known.get(i));
        }
      }
      forms.add(form);
      book.keep(pin, new JsonArray(forms));
    }
  }
}
