package dev.handseal.guard;

import dev.handseal.BadInputException;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.manifest.Entry;
import dev.handseal.manifest.VerifiedManifest;
import dev.handseal.port.Patterns;
import dev.handseal.schema.Fields;
import dev.handseal.schema.Schema;
import dev.handseal.tool.Definition;
import dev.handseal.tool.Policy;
import dev.handseal.tool.Terms;
import org.jspecify.annotations.Nullable;

/** A tool with its code. Its schema is read, and its digest checked, once. */
public final class GuardedTool {
  /** The tool's policy under one manifest, and whether that manifest vouches for it. */
  record Binding(@Nullable VerifiedManifest manifest, Policy policy, boolean vouched) {}

  final Definition definition;
  final ToolCode code;

  /** Why the input of an intercepted tool goes unvalidated, if it does. */
  final @Nullable String warning;

  private final @Nullable Schema schema;
  private final Fields fields;
  private final boolean intercepted;
  private final String defaultScope;
  private Binding binding;

  /**
   * Reads a tool, or throws {@link BadInputException}.
   *
   * @param intercepted whether it comes from an app that does not know of the guard
   */
  public GuardedTool(Patterns patterns, JsonValue tool, ToolCode code, boolean intercepted) {
    this.definition = new Definition(tool);
    this.code = code;
    this.intercepted = intercepted;
    String what = "tool " + JsonString.quote(definition.name());
    JsonValue given = definition.inputSchema();
    Schema judged = null;
    String unjudged = null;
    if (new Members(what, tool).flag("validate", true) && given != null) {
      try {
        judged = new Schema(given, patterns, !intercepted);
      } catch (BadInputException unsupported) {
        unjudged = what + ": inputSchema cannot be judged: " + unsupported.getMessage();
        if (!intercepted) {
          throw new BadInputException(unjudged + ". Mend it, or set validate: false");
        }
      }
    }
    schema = judged;
    warning = unjudged == null ? null : unjudged + ". Its input is not validated";
    fields = new Fields(given);
    defaultScope =
        definition.readOnly() && !intercepted ? Terms.PUBLIC : "tools/" + definition.name();
    binding = bind(null);
  }

  public String name() {
    return definition.name();
  }

  public boolean intercepted() {
    return intercepted;
  }

  Binding under(@Nullable VerifiedManifest manifest) {
    Binding known = binding;
    if (known.manifest == null && manifest != null) {
      known = bind(manifest);
      binding = known;
    }
    return known;
  }

  /** Returns whether a verified manifest has been found not to list this tool as it stands. */
  public boolean withdrawn() {
    return !binding.vouched;
  }

  @Nullable String schemaProblem(JsonValue input) {
    return schema == null ? null : schema.problem(input);
  }

  private Binding bind(@Nullable VerifiedManifest manifest) {
    Entry entry = manifest == null ? null : manifest.entries().find(definition);
    Terms terms = entry == null ? definition.terms() : definition.terms().or(entry.terms());
    String scope = terms.scope() == null ? defaultScope : terms.scope();
    Policy policy = new Policy(definition, scope, terms, fields, code.prices());
    return new Binding(manifest, policy, manifest == null || entry != null);
  }
}
