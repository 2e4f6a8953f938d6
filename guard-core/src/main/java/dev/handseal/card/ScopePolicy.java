package dev.handseal.card;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Glyph's scopes: opaque strings that match exactly, and that are all required. */
public final class ScopePolicy {
  private ScopePolicy() {}

  /** Returns the required scopes that the caller does not hold. */
  public static List<String> missing(List<String> required, Collection<String> held) {
    List<String> missing = new ArrayList<>();
    for (String scope : required) {
      if (!held.contains(scope)) {
        missing.add(scope);
      }
    }
    return missing;
  }
}
