package dev.handseal.manifest;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.VerifyingKey;
import dev.handseal.port.Host;
import dev.handseal.port.Parts;
import dev.handseal.tool.Definition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A manifest whose signature has been checked. Only {@link #verify} makes one. */
public final class VerifiedManifest {
  /**
   * Whether a manifest holds. One of the two parts is null.
   *
   * @param reason {@code surface-digest-mismatch}, {@code bad-signature} or {@code
   *     manifest-expired}; with a keys file also {@code unknown-key}, {@code key-revoked}, {@code
   *     key-retired} or {@code key-not-yet-valid}
   */
  public record Verdict(@Nullable VerifiedManifest manifest, @Nullable String reason) {
    static Task<Verdict> failed(String reason) {
      return Task.of(new Verdict(null, reason));
    }

    public boolean ok() {
      return manifest != null;
    }

    /** Returns 7h3's result object. */
    public JsonObject json() {
      return JsonObject.builder().flag("ok", ok()).text("reason", reason).build();
    }
  }

  private final Parts parts;
  private final Manifest entries;
  private final String origin;

  private final double issuedAt;
  private final double expiresAt;

  private VerifiedManifest(Host host, Members manifest) {
    this.entries = new Manifest(host, manifest.json());
    this.origin = manifest.text("origin");

    this.issuedAt = manifest.whole("issuedAt");
    this.expiresAt = manifest.whole("expiresAt", Double.POSITIVE_INFINITY);
    this.parts = host;
  }

  /**
   * Checks the surface digest, the signature and the expiry. Throws for what is no manifest at all.
   */
  public static Task<Verdict> verify(Host host, JsonValue value, VerifyingKey key, double now) {
    Members manifest = new Members("the manifest", value);
    String surface = Manifest.surfaceDigest(host, Manifest.tools(value));
    if (!surface.equals(manifest.json().text("surfaceDigest"))) {
      return Verdict.failed("surface-digest-mismatch");
    }
    return key.verify(manifest.json())
        .map(
            signed -> {
              VerifiedManifest verified = signed ? new VerifiedManifest(host, manifest) : null;
              return verified != null && now < verified.expiresAt
                  ? new Verdict(verified, null)
                  : new Verdict(null, signed ? "manifest-expired" : "bad-signature");
            });
  }

  public double issuedAt() {
    return issuedAt;
  }

  /** Returns when it expires, which may be infinity. */
  public double expiresAt() {
    return expiresAt;
  }

  public Manifest entries() {
    return entries;
  }

  /** Returns the entry that lists the tool as it stands, or null if it is unlisted or altered. */
  public @Nullable Entry find(Definition tool) {
    List<@Nullable Entry> found = new ArrayList<>();
    // The part that verified this has been loaded, so the work is done at once.
    parts.manifest(() -> Task.of(found.add(entries.find(tool))));
    return found.isEmpty() ? null : found.get(0);
  }

  public String origin() {
    return origin;
  }

  /** Refuses a manifest that was not signed for this origin, named in full or by its host. */
  public VerifiedManifest requireOrigin(String own) {
    if (!isSameOrigin(origin, own)) {
      throw new BadInputException(
          "the manifest is for the origin "
              + JsonString.quote(origin)
              + ", not "
              + JsonString.quote(own));
    }
    return this;
  }

  /** Returns whether two names are of one origin. Either may be only its host. */
  public static boolean isSameOrigin(String a, String b) {
    return names(a, b) || names(b, a);
  }

  private static boolean names(String name, String fullOrigin) {
    int scheme = fullOrigin.indexOf("://");
    String host = scheme < 0 ? fullOrigin : fullOrigin.substring(scheme + 3);
    int port = host.lastIndexOf(':');
    return name.equals(fullOrigin)
        || name.equals(host)
        || (scheme >= 0 && port > host.lastIndexOf(']') && name.equals(host.substring(0, port)));
  }
}
