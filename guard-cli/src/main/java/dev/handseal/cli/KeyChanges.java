package dev.handseal.cli;

import static dev.handseal.jvm.JvmHost.await;

import dev.handseal.BadInputException;
import dev.handseal.card.Changes;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.jvm.JvmHost;
import dev.handseal.key.HexKey;
import dev.handseal.key.KeyRing;
import dev.handseal.key.ListedKey;
import java.util.ArrayList;
import java.util.List;

/**
 * What a deploy does to a site's keys that a page with a pinned key would not survive, or should
 * not.
 */
final class KeyChanges {
  private KeyChanges() {}

  /** Compares the keys files beside two manifests. Without the old one, there is nothing to say. */
  static List<Changes.Change> between(
      String oldPlace, JsonValue old, String newPlace, JsonValue current) {
    KeyRing before;
    KeyRing after;
    try {
      before = new KeyRing(JvmHost.DEFAULT, KeyFiles.beside(oldPlace));
    } catch (BadInputException absent) {
      return List.of();
    }
    try {
      after = new KeyRing(JvmHost.DEFAULT, KeyFiles.beside(newPlace));
    } catch (BadInputException lost) {
      return List.of(
          new Changes.Change(
              "the keys file cannot be read", true, null, new JsonString("" + lost.getMessage())));
    }
    double now = KeyFiles.now();
    List<Changes.Change> changes = new ArrayList<>();
    ListedKey was = before.named(keyId(old), now);
    ListedKey is = after.named(keyId(current), now);
    if (was != null && (is == null || !descends(after, is, origin(before, was)))) {
      changes.add(
          new Changes.Change(
              "the signing key no longer follows from the first, which pages may have pinned",
              true,
              null,
              null));
    }
    for (ListedKey ended : before.ended(now)) {
      String objection = after.objection(ended.key(), now, now);
      if (ended.isRevoked() ? !KeyRing.REVOKED.equals(objection) : objection == null) {
        String lost = ended.isRevoked() ? "a revocation is gone" : "a retirement is gone";
        changes.add(new Changes.Change(lost, true, new JsonString(ended.id()), null));
      }
    }
    return changes;
  }

  /** Returns the earliest key from which this one follows. */
  private static HexKey origin(KeyRing ring, ListedKey key) {
    HexKey[] reached = {key.key()};
    await(
        ring.descends(
            key,
            each -> {
              reached[0] = each;
              return false;
            },
            (parent, child) -> false));
    return reached[0];
  }

  private static boolean descends(KeyRing ring, ListedKey key, HexKey from) {
    return await(
        ring.descends(key, each -> each.text().equals(from.text()), (parent, child) -> false));
  }

  private static String keyId(JsonValue manifest) {
    return "" + new Members("the manifest", manifest).json().text("keyId");
  }
}
