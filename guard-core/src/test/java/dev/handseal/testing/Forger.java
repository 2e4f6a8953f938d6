package dev.handseal.testing;

import dev.handseal.json.JsonObject;
import dev.handseal.jvm.JvmHost;
import dev.handseal.jvm.KeyPair;
import dev.handseal.key.SigningKey;

/** Signs whatever it is given, as a key's holder could without this library. */
public final class Forger {
  private Forger() {}

  public static JsonObject sign(JsonObject document, KeyPair key) {
    return JvmHost.await(
        new SigningKey(key.defaultId(), JvmHost.DEFAULT.signer(key.privateKey()))
            .sign(document.without("signature")));
  }
}
