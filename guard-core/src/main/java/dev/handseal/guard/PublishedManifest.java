package dev.handseal.guard;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonValue;
import dev.handseal.key.VerifyingKey;
import dev.handseal.ledger.Setting;
import dev.handseal.manifest.KeysFile;
import dev.handseal.manifest.Manifest;
import dev.handseal.manifest.Standing;
import dev.handseal.manifest.VerifiedManifest;
import dev.handseal.store.Change;
import org.jspecify.annotations.Nullable;

/** Fetches and judges the manifest that an origin serves at its well-known paths. */
public final class PublishedManifest {
  /** An HTTP answer, with its body as text. */
  public record Response(int status, String body) {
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

  private static final String SEEN = "{\"version\":\"handseal-site/1\"}";

  private final Setting setting;
  private final Fetcher fetcher;
  private final @Nullable VerifyingKey pinned;

  /** With a pinned key, the keys file is not read and the manifest must be there. */
  public PublishedManifest(Setting setting, Fetcher fetcher, @Nullable VerifyingKey pinned) {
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
    Task<Response> keys =
        pinned == null
            ? fetcher.get(KeysFile.PATH, JsonLimits.ofSize("the keys file", 1))
            : manifest;
    return manifest.then(
        response ->
            response.isAbsent() && pinned == null
                ? unpublished()
                : setting
                    .host()
                    .manifest(
                        () -> verify(parse(Manifest.PATH, response), keys).then(this::accept)));
  }

  private Task<VerifiedManifest.Verdict> verify(JsonValue manifest, Task<Response> keys) {
    if (pinned != null) {
      return VerifiedManifest.verify(setting.host(), manifest, pinned);
    }
    return keys.then(
        response ->
            KeysFile.verify(
                setting.host(), manifest, parse(KeysFile.PATH, response), setting.clock().now()));
  }

  private JsonValue parse(String path, Response response) {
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

  private Task<Standing> accept(VerifiedManifest.Verdict verdict) {
    VerifiedManifest manifest = verdict.manifest();
    if (manifest == null) {
      throw new BadInputException("the manifest does not verify: " + verdict.reason());
    }
    manifest.requireOrigin(setting.origin());
    // This changes nothing, and writes nothing, once the mark is there.
    Change mark = new Change(null);
    mark.head = SEEN;
    return setting.store().commit(markName(), mark).map(first -> Standing.verified(manifest));
  }

  /** Taking a manifest away must not be a way around it. */
  private Task<Standing> unpublished() {
    return setting
        .store()
        .load(markName())
        .map(
            mark ->
                mark.head() == null
                    ? Standing.unpublished()
                    : Standing.unavailable("the manifest that this browser saw before is gone"));
  }

  private String markName() {
    return "site:" + setting.origin();
  }
}
