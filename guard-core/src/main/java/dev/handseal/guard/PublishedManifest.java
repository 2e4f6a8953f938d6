package dev.handseal.guard;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonValue;
import dev.handseal.key.HexKey;
import dev.handseal.key.KeyRing;
import dev.handseal.ledger.Setting;
import dev.handseal.manifest.KeysFile;
import dev.handseal.manifest.Manifest;
import dev.handseal.manifest.SiteMemory;
import dev.handseal.manifest.Standing;
import dev.handseal.manifest.VerifiedManifest;
import dev.handseal.port.Host;
import dev.handseal.store.Change;
import org.jspecify.annotations.Nullable;

/** Fetches and judges the manifest that an origin serves at its well-known paths. */
public final class PublishedManifest {
  /** An HTTP answer, with its body as text. */
  public record Response(String path, int status, String body) {
    /** Returns whether this is how hosts answer for a file that they do not have. */
    boolean isAbsent() {
      return status == 401
          || status == 403
          || status == 404
          || (status == 200 && body.trim().startsWith("<"));
    }
  }

  /** The port for reading a file of the page's own origin. */
  @FunctionalInterface
  public interface Fetcher {
    /** Fetches the path, counting the body against the limits as it arrives. */
    Task<Response> get(String path, JsonLimits limits);
  }

  private final Setting setting;
  private final Fetcher fetcher;
  private final @Nullable String pinned;

  /** With a pinned key the manifest must be there, and the keys file need not. */
  public PublishedManifest(Setting setting, Fetcher fetcher, @Nullable String pinned) {
    this.setting = setting;
    this.fetcher = fetcher;
    this.pinned = pinned;
  }

  /** Makes one attempt. It never fails: what goes wrong is the standing's problem. */
  public Task<Standing> fetch() {
    return Task.start(this::attempt)
        .recover(failure -> Standing.unavailable("" + failure.getMessage()));
  }

  private Task<Standing> attempt() {
    Task<Response> manifest = fetcher.get(Manifest.PATH, Manifest.limits());
    Task<Response> keys = fetcher.get(KeysFile.PATH, KeysFile.limits());
    return manifest.then(
        response ->
            response.isAbsent() && pinned == null
                ? unpublished()
                : setting.host().manifest(() -> verify(parse(response), keys)));
  }

  private Task<Standing> verify(JsonValue manifest, Task<Response> keys) {
    return keys.then(this::ring).then(ring -> judge(manifest, ring));
  }

  private Task<KeyRing> ring(Response first) {
    Host host = setting.host();
    return (first.isAbsent() ? fetcher.get(KeysFile.OTHER_PATH, KeysFile.limits()) : Task.of(first))
        .map(
            found ->
                found.isAbsent() && pinned != null
                    ? KeyRing.empty(host)
                    : new KeyRing(host, parse(found.isAbsent() ? first : found)));
  }

  private JsonValue parse(Response response) {
    String path = response.path;
    if (response.status != 200 || response.isAbsent()) {
      throw new BadInputException(
          path + (response.status == 200 ? " is an HTML page" : " answered " + response.status));
    }
    try {
      return setting.host().parse(response.body);
    } catch (BadInputException malformed) {
      throw new BadInputException(path + ": " + malformed.getMessage());
    }
  }

  /** Judges the files by what is remembered, and again if another tab has remembered more. */
  private Task<Standing> judge(JsonValue manifest, KeyRing ring) {
    Host host = setting.host();
    HexKey pin = pinned == null ? null : HexKey.of(host, pinned);
    double now = setting.clock().now();
    return setting
        .store()
        .load(memoryName())
        .then(
            stored -> {
              SiteMemory seen = new SiteMemory(host, stored.head());
              return KeysFile.verify(host, manifest, ring, pin, seen, now)
                  .then(
                      verdict -> {
                        Standing standing = standing(verdict, seen);
                        VerifiedManifest good = standing.manifest();
                        SiteMemory next = good == null ? seen : seen.withManifest(good, now);
                        return remember(stored.head(), seen, next.withEnded(ring, now))
                            .then(kept -> kept ? Task.of(standing) : judge(manifest, ring));
                      });
            });
  }

  private Standing standing(VerifiedManifest.Verdict verdict, SiteMemory seen) {
    VerifiedManifest manifest = verdict.manifest();
    if (manifest == null) {
      return Standing.unavailable("the manifest does not verify: " + verdict.reason());
    }
    return seen.hasSeenNewer(manifest.requireOrigin(setting.origin()))
        ? Standing.unavailable("the manifest is older than one that this browser has seen")
        : Standing.verified(manifest);
  }

  private Task<Boolean> remember(@Nullable String stored, SiteMemory before, SiteMemory after) {
    Change change = new Change(stored);
    change.head = after.text();
    return change.head.equals(before.text())
        ? Task.done()
        : setting.store().commit(memoryName(), change);
  }

  /** Taking a manifest away must not be a way around it. */
  private Task<Standing> unpublished() {
    return setting
        .store()
        .load(memoryName())
        .map(
            stored ->
                stored.head() == null
                    ? Standing.unpublished()
                    : Standing.unavailable("the manifest that this browser saw before is gone"));
  }

  private String memoryName() {
    return "site:" + setting.origin();
  }
}
