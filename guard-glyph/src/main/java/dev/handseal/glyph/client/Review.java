package dev.handseal.glyph.client;

import dev.handseal.card.Card;
import dev.handseal.card.Changes;
import dev.handseal.card.VerifiedCard;
import dev.handseal.json.JsonObject;
import java.util.Optional;

/**
 * A card that differs from the pinned one, and awaits the consumer's decision.
 *
 * @param update the server's account of the change, if it has one that verifies under the pin
 */
public record Review(
    Card pinned, VerifiedCard offered, Changes changes, Optional<JsonObject> update) {}
