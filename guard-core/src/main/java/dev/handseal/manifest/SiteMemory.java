package dev.handseal.manifest;

import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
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
 * manifest's date, and the keys that were revoked. Immutable.
 */
public final class SiteMemory {
  private static final String VERSION = "handseal-site/1";
  private static final int MAX_REVOKED = 256;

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

  boolean isRevoked(HexKey key) {
    return kept.object("revoked").has(key.text());
  }

  /** A revoked key keeps the successors that it had when it was first seen to be revoked. */
  boolean bars(HexKey parent, HexKey child) {
    String successors = kept.object("revoked").json().text(parent.text());
    return successors != null && !Words.has(successors, child.text());
  }

  /** Returns whether a newer manifest than this one has been seen. */
  public boolean hasSeenNewer(VerifiedManifest manifest) {
    return manifest.issuedAt() < kept.whole("issuedAt", 0);
  }

  public SiteMemory withRevoked(KeyRing ring) {
    JsonObject revoked = kept.object("revoked").json();
    for (ListedKey key : ring.revoked()) {
      if (revoked.size() < MAX_REVOKED && !revoked.has(key.key().text())) {
        revoked = revoked.with(key.key().text(), new JsonString(ring.successors(key)));
      }
    }
    return revoked.size() == 0 ? this : new SiteMemory(kept.json().with("revoked", revoked));
  }

  /** A date in the future is kept as today's, or one wrong clock would shut out every later one. */
  public SiteMemory withManifest(VerifiedManifest manifest, double now) {
    double newest = Math.max(kept.whole("issuedAt", 0), Math.min(manifest.issuedAt(), now));
    return new SiteMemory(kept.json().with("issuedAt", JsonNumber.whole(newest)));
  }
}
