package dev.handseal.jvm;

import static dev.handseal.jvm.JvmHost.await;

import dev.handseal.BadInputException;
import dev.handseal.card.SurfaceChanges;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.key.KeyRing;
import dev.handseal.key.SigningKey;
import dev.handseal.key.VerifyingKey;
import dev.handseal.manifest.Diff;
import dev.handseal.manifest.KeysFile;
import dev.handseal.manifest.Manifest;
import dev.handseal.manifest.SiteMemory;
import dev.handseal.manifest.VerifiedManifest;
import dev.handseal.tool.Definition;
import java.time.Duration;
import java.util.List;

/** Signs, verifies and compares manifests. A tool table is a JSON array of tools. */
public final class Manifests {
  private static final JvmHost HOST = JvmHost.DEFAULT;

  private Manifests() {}

  /** Signs a tool table. A tool without a scope is refused, since it would be listed as public. */
  public static JsonObject sign(String origin, JsonValue toolTable, KeyPair key, String keyId) {
    return sign(origin, toolTable, key, keyId, Duration.ZERO);
  }

  /** Signs a manifest that expires after this long, or with zero never. */
  public static JsonObject sign(
      String origin, JsonValue toolTable, KeyPair key, String keyId, Duration life) {
    List<String> unscoped = unscoped(toolTable);
    if (!unscoped.isEmpty()) {
      throw new BadInputException(
          "tool " + JsonString.quote(unscoped.get(0)) + " has no scope, and would need no grant");
    }
    return signWithUnscopedAsPublic(origin, toolTable, key, keyId, life);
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
    return signWithUnscopedAsPublic(origin, toolTable, key, keyId, Duration.ZERO);
  }

  /** Does the same for a manifest that expires after this long, or with zero never. */
  public static JsonObject signWithUnscopedAsPublic(
      String origin, JsonValue toolTable, KeyPair key, String keyId, Duration life) {
    SigningKey signing = new SigningKey(keyId, HOST.signer(key.privateKey()));
    return await(
        Manifest.signTable(HOST, signing, origin, toolTable, now(), (double) life.toMillis()));
  }

  /** Verifies a manifest under a public key. */
  public static VerifiedManifest.Verdict verify(JsonValue manifest, String publicKey) {
    return await(VerifiedManifest.verify(HOST, manifest, new VerifyingKey(HOST, publicKey), now()));
  }

  /** Verifies a manifest under the key that it names in its origin's keys file. */
  public static VerifiedManifest.Verdict verify(JsonValue manifest, JsonValue keysFile) {
    return await(
        KeysFile.verify(
            HOST, manifest, new KeyRing(HOST, keysFile), null, new SiteMemory(HOST, null), now()));
  }

  /** Compares a tool table with a manifest's entries. It checks no signature. */
  public static Diff diff(JsonValue toolTable, JsonValue manifest) {
    return new Manifest(HOST, manifest).diff(Definition.table(toolTable));
  }

  /**
   * Classes each difference between two manifests as breaking or for review. It checks no
   * signature.
   */
  public static SurfaceChanges changes(JsonValue before, JsonValue after) {
    return new Manifest(HOST, after).since(new Manifest(HOST, before));
  }

  private static double now() {
    return (double) System.currentTimeMillis();
  }
}
