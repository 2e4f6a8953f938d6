package dev.handseal.jvm;

import static dev.handseal.jvm.JvmHost.await;

import dev.handseal.BadInputException;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.key.SigningKey;
import dev.handseal.key.VerifyingKey;
import dev.handseal.manifest.Diff;
import dev.handseal.manifest.Entry;
import dev.handseal.manifest.KeysFile;
import dev.handseal.manifest.Manifest;
import dev.handseal.manifest.VerifiedManifest;
import dev.handseal.tool.Definition;
import java.util.List;

/** Signs, verifies and compares manifests. A tool table is a JSON array of tools. */
public final class Manifests {
  private static final JvmHost HOST = JvmHost.DEFAULT;

  private Manifests() {}

  /** Signs a tool table. A tool without a scope is refused, since it would be listed as public. */
  public static JsonObject sign(String origin, JsonValue toolTable, KeyPair key, String keyId) {
    List<String> unscoped = unscoped(toolTable);
    if (!unscoped.isEmpty()) {
      throw new BadInputException(
          "tool " + JsonString.quote(unscoped.get(0)) + " has no scope, and would need no grant");
    }
    return signWithUnscopedAsPublic(origin, toolTable, key, keyId);
  }

  /** Returns the names of the tools that have no scope. */
  public static List<String> unscoped(JsonValue toolTable) {
    return Definition.table(toolTable).stream()
        .filter(tool -> tool.terms().scope() == null)
        .map(Definition::name)
        .toList();
  }

  /** Signs a tool table, and lists each tool without a scope as one that needs no grant. */
  public static JsonObject signWithUnscopedAsPublic(
      String origin, JsonValue toolTable, KeyPair key, String keyId) {
    SigningKey signing = new SigningKey(keyId, HOST.signer(key.privateKey()));
    JsonArray entries = Entry.ofTable(HOST, toolTable);
    return await(
        Manifest.sign(HOST, signing, origin, entries, (double) System.currentTimeMillis()));
  }

  /** Verifies a manifest under a public key. */
  public static VerifiedManifest.Verdict verify(JsonValue manifest, String publicKey) {
    return await(VerifiedManifest.verify(HOST, manifest, new VerifyingKey(HOST, publicKey)));
  }

  /** Verifies a manifest under the key that it names in its origin's keys file. */
  public static VerifiedManifest.Verdict verify(JsonValue manifest, JsonValue keysFile) {
    return await(KeysFile.verify(HOST, manifest, keysFile, (double) System.currentTimeMillis()));
  }

  /** Compares a tool table with a manifest's entries. It checks no signature. */
  public static Diff diff(JsonValue toolTable, JsonValue manifest) {
    return new Manifest(HOST, manifest).diff(Definition.table(toolTable));
  }
}
