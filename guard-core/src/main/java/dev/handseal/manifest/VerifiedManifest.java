package dev.handseal.manifest;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.VerifyingKey;
import dev.handseal.port.Crypto;
import dev.handseal.tool.Definition;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A manifest whose signature has been checked. Only {@link #verify} makes one. */
public final class VerifiedManifest {
  /**
   * Whether a manifest holds. One of the two parts is null.
   *
   * @param reason {@code surface-digest-mismatch} or {@code bad-signature}; with a keys file also
   *     {@code unknown-key} or {@code key-revoked}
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

  private final Manifest entries;
  private final String origin;

  /** A function, so that in a page its code comes with the part that verifies manifests. */
  private final Function<Definition, @Nullable Entry> finder;

  private VerifiedManifest(Manifest entries, String origin) {
    this.entries = entries;
    this.origin = origin;
    this.finder = entries::find;
  }

  /** Checks the surface digest, then the signature. Throws for what is no manifest at all. */
  public static Task<Verdict> verify(Crypto crypto, JsonValue value, VerifyingKey key) {
    Members manifest = new Members("the manifest", value);
    String surface = Manifest.surfaceDigest(crypto, Manifest.tools(value));
    if (!surface.equals(manifest.json().text("surfaceDigest"))) {
      return Verdict.failed("surface-digest-mismatch");
    }
    return key.verify(manifest.json())
        .map(
            signed ->
                signed
                    ? new Verdict(
                        new VerifiedManifest(new Manifest(crypto, value), manifest.text("origin")),
                        null)
                    : new Verdict(null, "bad-signature"));
  }

  public Manifest entries() {
    return entries;
  }

  /** Returns the entry that lists the tool as it stands, or null if it is unlisted or altered. */
  public @Nullable Entry find(Definition tool) {
    return finder.apply(tool);
  }

  public String origin() {
    return origin;
  }

  /** Refuses a manifest that was not signed for this origin, named in full or by its host. */
  public VerifiedManifest requireOrigin(String own) {
    if (!names(origin, own) && !names(own, origin)) {
      throw new BadInputException(
          "the manifest is for the origin "
              + JsonString.quote(origin)
              + ", not "
              + JsonString.quote(own));
    }
    return this;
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
