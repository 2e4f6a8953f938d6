package dev.handseal.account;

import dev.handseal.grant.Ceiling;
import dev.handseal.grant.Token;
import dev.handseal.grant.VerifiedChain;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.ledger.Book;
import dev.handseal.ledger.Tally;
import org.jspecify.annotations.Nullable;

/**
 * The tallies of presented links. A holder can sign new links without end, and each one that is
 * charged has to be kept, so they are bounded: for the account, and for each root so that one
 * delegate cannot crowd out the others. A link with many caps counts as several.
 */
public final class Links {
  private static final int MAX_IN_ACCOUNT = 4096;
  private static final int MAX_UNDER_ROOT = 512;

  /** The most characters that a sum of doubles takes, written out. */
  private static final int LONGEST_SUM = 700;

  private Links() {}

  /** Gives each link a tally. Returns why not, if there is no room. */
  public static @Nullable String admit(Book book, VerifiedChain chain, double now) {
    String root = chain.link(0).hash();
    for (int i = 0; i < chain.length(); i++) {
      Token link = chain.link(i);
      if (book.find(link.hash()) == null) {
        int weight = weight(link);
        String full = full(book, root, weight, now);
        if (full != null) {
          return full;
        }
        book.makeRoom(MAX_IN_ACCOUNT, now);
        book.tally(link.hash(), link.id(), link.expiresAt())
            .describe(JsonObject.builder().text("root", root).whole("weight", weight).build());
      }
    }
    return null;
  }

  private static int weight(Token link) {
    int chars = 0;
    for (Ceiling ceiling : link.ceilings()) {
      chars += ceiling.total() ? ceiling.field().length() + LONGEST_SUM : 0;
    }
    return 1 + chars / 1024;
  }

  private static @Nullable String full(Book book, String root, int weight, double now) {
    double inAccount = weight;
    double underRoot = weight;
    for (Tally tally : book.tallies()) {
      if (now <= tally.until()
          && tally.value() instanceof JsonObject link
          && link.get("weight") instanceof JsonNumber its) {
        inAccount += its.value();
        underRoot += root.equals(link.text("root")) ? its.value() : 0;
      }
    }
    return underRoot > MAX_UNDER_ROOT
        ? "the root has more live links than the limit of 512"
        : inAccount > MAX_IN_ACCOUNT
            ? "the account has more live links than the limit of 4096"
            : null;
  }

  /** Returns whether this is a link below a root that is revoked. */
  public static boolean fallsWithItsRoot(Book book, Tally tally) {
    Tally root =
        tally.value() instanceof JsonObject link ? book.find("" + link.text("root")) : null;
    return root != null && !root.key.equals(tally.key) && root.revoked();
  }
}
