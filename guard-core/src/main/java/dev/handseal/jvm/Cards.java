package dev.handseal.jvm;

import static dev.handseal.jvm.JvmHost.await;

import dev.handseal.card.Card;
import dev.handseal.card.Carding;
import dev.handseal.card.Update;
import dev.handseal.card.VerifiedCard;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.tool.Definition;
import org.jspecify.annotations.Nullable;

/** Cards, their changes and their updates, for Java. The types are in {@code dev.handseal.card}. */
public final class Cards {
  private static final JvmHost HOST = JvmHost.DEFAULT;

  private Cards() {}

  /** Reads a card without verifying it. */
  public static Card read(JsonValue card) {
    return new Card(HOST, card);
  }

  /** Signs the card of a row of a tool table. */
  public static VerifiedCard sign(JsonValue tool, String provider, KeyPair key) {
    return sign(tool, JsonObject.builder().text("provider", provider).build(), key);
  }

  /** Signs a card with details that a tool does not have; see {@link Carding#sign}. */
  public static VerifiedCard sign(JsonValue tool, JsonObject details, KeyPair key) {
    return await(
        Carding.sign(
            HOST, new Definition(tool), new Members("a card", details), key.hexSigner(), now()));
  }

  public static VerifiedCard.Verdict verify(JsonValue card) {
    return await(VerifiedCard.verify(HOST, read(card)));
  }

  /**
   * Signs an account of the step from one card to the next.
   *
   * @param securityImpact {@code none}, {@code low} or {@code high}
   * @param key the one that signed the earlier card, since that is the one that is pinned
   */
  public static JsonObject signUpdate(
      Card before, Card after, String reason, String securityImpact, KeyPair key) {
    return await(Update.sign(HOST, before, after, reason, securityImpact, key.hexSigner(), now()));
  }

  /**
   * Returns {@code {ok, reason?}} for an update to a pinned card, and to the offered one if given.
   */
  public static JsonObject verifyUpdate(
      JsonValue update, Card pinned, @Nullable VerifiedCard offered) {
    return await(Update.verify(HOST, update, pinned, offered));
  }

  private static double now() {
    return (double) System.currentTimeMillis();
  }
}
