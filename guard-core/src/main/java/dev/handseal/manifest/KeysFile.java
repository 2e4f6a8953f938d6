package dev.handseal.manifest;

import dev.handseal.async.Task;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.VerifyingKey;
import dev.handseal.manifest.VerifiedManifest.Verdict;
import dev.handseal.port.Crypto;

/** The public keys that an origin serves beside its manifest. */
public final class KeysFile {
  public static final String PATH = "/.well-known/7h3-keys.json";

  private KeysFile() {}

  /** Verifies the manifest under the listed key that its {@code keyId} names. */
  public static Task<Verdict> verify(
      Crypto crypto, JsonValue manifest, JsonValue file, double now) {
    String keyId = new Members("the manifest", manifest).text("keyId");
    JsonArray keys = new Members("the keys file", file).array("keys");
    for (int i = 0; i < keys.size(); i++) {
      Members key = new Members("a key in the keys file", keys.get(i));
      if (keyId.equals(key.json().text(key.has("keyId") ? "keyId" : "id"))) {
        return key.flag("revoked", false) || key.whole("expires", Double.POSITIVE_INFINITY) <= now
            ? Verdict.failed("key-revoked")
            : VerifiedManifest.verify(
                crypto, manifest, new VerifyingKey(crypto, key.text("publicKey")));
      }
    }
    return Verdict.failed("unknown-key");
  }
}
