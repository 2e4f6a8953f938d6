package dev.handseal.manifest;

import dev.handseal.ledger.Clock;
import org.jspecify.annotations.Nullable;

/**
 * What a guard knows of its origin's manifest.
 *
 * @param status {@code off}, {@code unpublished}, {@code verified} or {@code unavailable}
 * @param manifest the manifest to enforce, if it is verified
 * @param problem why every call is refused, if it is unavailable
 */
public record Standing(
    String status, @Nullable VerifiedManifest manifest, @Nullable String problem) {
  public static Standing off() {
    return new Standing("off", null, null);
  }

  public static Standing unpublished() {
    return new Standing("unpublished", null, null);
  }

  public static Standing verified(VerifiedManifest manifest) {
    return new Standing("verified", manifest, null);
  }

  /** Returns this standing, unless its manifest has expired since. */
  public Standing at(Clock clock) {
    return manifest != null && clock.now() >= manifest.expiresAt()
        ? unavailable("the manifest has expired")
        : this;
  }

  public static Standing unavailable(String problem) {
    return new Standing("unavailable", null, problem);
  }
}
