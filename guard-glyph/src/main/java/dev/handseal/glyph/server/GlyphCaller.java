package dev.handseal.glyph.server;

import java.util.List;
import java.util.Set;

/**
 * Whom a bearer token stands for.
 *
 * @param account the guard's account whose grants, totals and receipts are theirs
 * @param scopes what they hold of the scopes that {@link GlyphTool#requiredScopes} names
 */
public record GlyphCaller(String account, Set<String> scopes) {
  public GlyphCaller {
    scopes = Set.copyOf(scopes);
  }

  public static GlyphCaller of(String account, String... scopes) {
    return new GlyphCaller(account, Set.copyOf(List.of(scopes)));
  }
}
