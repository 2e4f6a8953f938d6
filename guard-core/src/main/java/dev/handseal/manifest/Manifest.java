package dev.handseal.manifest;

import dev.handseal.BadInputException;
import dev.handseal.Table;
import dev.handseal.async.Task;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.SigningKey;
import dev.handseal.port.Crypto;
import dev.handseal.tool.Definition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of a manifest. Reading them says nothing about its signature. */
public final class Manifest {
  public static final String PATH = "/.well-known/7h3-webmcp-manifest.json";
  public static final int MAX_MIB = 4;
  private static final String VERSION = "7h3-webmcp-manifest/1";

  private final Crypto crypto;
  private final JsonObject json;
  private final Table<List<Entry>> byName = new Table<>();

  public Manifest(Crypto crypto, JsonValue value) {
    this.crypto = crypto;
    JsonArray tools = tools(value);
    json = new Members("the manifest", value).version(VERSION).json();
    for (int i = 0; i < tools.size(); i++) {
      add(new Entry(tools.get(i)));
    }
  }

  private void add(Entry entry) {
    List<Entry> variants = byName.get(entry.name());
    if (variants == null) {
      variants = new ArrayList<>();
      byName.put(entry.name(), variants);
    }
    for (Entry other : variants) {
      if (other.digest().equals(entry.digest())) {
        throw new BadInputException(
            "the tool " + JsonString.quote(entry.name()) + " is listed twice");
      }
    }
    variants.add(entry);
  }

  /** Returns the limits on a manifest's size. */
  public static JsonLimits limits() {
    return JsonLimits.ofSize("the manifest", MAX_MIB);
  }

  /** Signs the entries, in the order given. */
  public static Task<JsonObject> sign(
      Crypto crypto, SigningKey key, String origin, JsonArray entries, double now) {
    return key.sign(
            JsonObject.builder()
                .text("version", VERSION)
                .text("origin", origin)
                .whole("issuedAt", now)
                .put("tools", entries)
                .text("surfaceDigest", surfaceDigest(crypto, entries))
                .build())
        // Read back, so that what no guard would accept is refused before it is deployed.
        .map(signed -> new Manifest(crypto, signed).json);
  }

  static JsonArray tools(JsonValue manifest) {
    limits().check(manifest);
    JsonArray tools = new Members("the manifest", manifest).array("tools");
    Definition.checkCount(tools.size());
    return tools;
  }

  static String surfaceDigest(Crypto crypto, JsonArray entries) {
    StringBuilder digests = new StringBuilder();
    for (int i = 0; i < entries.size(); i++) {
      digests.append(new Members("a manifest entry", entries.get(i)).text("digest"));
    }
    return crypto.sha256(digests.toString());
  }

  /** Returns the entry that lists the tool as it stands, or null if it is unlisted or altered. */
  public @Nullable Entry find(Definition tool) {
    List<Entry> variants = byName.get(tool.name());
    for (int i = 0; variants != null && i < variants.size(); i++) {
      if (variants.get(i).lists(crypto, tool)) {
        return variants.get(i);
      }
    }
    return null;
  }

  /** Returns the tool's entry or, if the tool has been altered, the first of its name. */
  public @Nullable Entry nearest(Definition tool) {
    Entry exact = find(tool);
    List<Entry> variants = byName.get(tool.name());
    return exact != null || variants == null ? exact : variants.get(0);
  }

  /** Compares live tools with the entries. A tool without a scope takes its entry's. */
  public Diff diff(List<Definition> live) {
    Diff diff = Diff.none();
    Table<Definition> present = new Table<>();
    for (Definition tool : live) {
      present.put(tool.name(), tool);
      if (find(tool) == null) {
        (byName.has(tool.name()) ? diff.modified() : diff.added()).add(tool.name());
      }
    }
    for (String name : byName.keys()) {
      if (!present.has(name)) {
        diff.removed().add(name);
      }
    }
    return diff;
  }
}
