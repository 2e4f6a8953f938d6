package dev.handseal.cli;

import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.jvm.KeyPair;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A site's keys file with the signing key in it, and the name that the key has there. */
record PublishedKeys(JsonObject file, String keyId) {
  /** Adds the key unless it is listed. Earlier keys stay, for manifests that caches still hold. */
  static PublishedKeys including(Path path, KeyPair key) {
    JsonValue existing =
        Files.exists(path)
            ? Inputs.json(path, Inputs.keysLimits())
            : JsonObject.builder().list("keys", List.of()).build();
    return Inputs.from(path, () -> including(new Members("the keys file", existing), key));
  }

  private static PublishedKeys including(Members file, KeyPair key) {
    List<JsonValue> keys = file.array("keys").items();
    for (JsonValue each : keys) {
      Members listed = new Members("a key in the keys file", each);
      if (key.publicKey().equals(listed.json().text("publicKey"))) {
        return new PublishedKeys(file.json(), listed.text(listed.has("keyId") ? "keyId" : "id"));
      }
    }
    keys.add(
        JsonObject.builder()
            .text("keyId", key.defaultId())
            .text("publicKey", key.publicKey())
            .text("algorithm", "Ed25519")
            .build());
    return new PublishedKeys(file.json().with("keys", new JsonArray(keys)), key.defaultId());
  }
}
