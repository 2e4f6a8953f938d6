package dev.handseal.manifest;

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

  public static Standing unavailable(String problem) {
    return new Standing("unavailable", null, problem);
  }
}
