package dev.handseal.manifest;

import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.json.Words;
import dev.handseal.key.HexKey;
import dev.handseal.key.KeyRing;
import dev.handseal.key.ListedKey;
import dev.handseal.port.Host;
import org.jspecify.annotations.Nullable;

/**
 * What a browser remembers of an origin, so that serving older files undoes nothing: the newest
 * manifest's date, and the keys that were revoked or retired. Immutable.
 */
public final class SiteMemory {
  private static final String VERSION = "handseal-site/1";
  private static final int MAX_ENDED = 256;

  private final Members kept;

  /** Reads the stored text, which is null for an origin that has shown no manifest. */
  public SiteMemory(Host host, @Nullable String text) {
    this(host.parse(text == null ? "{\"version\":\"" + VERSION + "\"}" : text));
  }

  private SiteMemory(JsonValue json) {
    kept = new Members("what is stored of this site", json).version(VERSION);
  }

  public String text() {
    return kept.json().canonical();
  }

  /**
   * Returns why a key that was seen to end does not vouch for what it signed at a time, or null.
   */
  @Nullable String objection(HexKey key, double signedAt) {
    Members ended = kept.object("ended").object(key.text());
    return ended.flag("revoked", false)
        ? KeyRing.REVOKED
        : signedAt < ended.whole("until", Double.POSITIVE_INFINITY) ? null : KeyRing.RETIRED;
  }

  /** A key keeps the successors that it had when it was first seen to have ended. */
  boolean bars(HexKey parent, HexKey child) {
    String successors = kept.object("ended").object(parent.text()).json().text("successors");
    return successors != null && !Words.has(successors, child.text());
  }

  /** Returns whether a newer manifest than this one has been seen. */
  public boolean hasSeenNewer(VerifiedManifest manifest) {
    return manifest.issuedAt() < kept.whole("issuedAt", 0);
  }

  public SiteMemory withEnded(KeyRing ring, double now) {
    JsonObject all = kept.object("ended").json();
    for (ListedKey key : ring.ended(now)) {
      String name = key.key().text();
      JsonObject known =
          all.get(name) instanceof JsonObject earlier
              ? earlier
              : JsonObject.builder()
                  .text("successors", ring.successors(key))
                  .whole("until", Math.max(0, Math.min(now, key.validUntil())))
                  .build();
      if (all.has(name) || all.size() < MAX_ENDED) {
        all = all.with(name, key.isRevoked() ? known.with("revoked", JsonLiteral.TRUE) : known);
      }
    }
    return all.size() == 0 ? this : new SiteMemory(kept.json().with("ended", all));
  }

  /** A date in the future is kept as today's, or one wrong clock would shut out every later one. */
  public SiteMemory withManifest(VerifiedManifest manifest, double now) {
    double newest = Math.max(kept.whole("issuedAt", 0), Math.min(manifest.issuedAt(), now));
    return new SiteMemory(kept.json().with("issuedAt", JsonNumber.whole(newest)));
  }
}
