package dev.handseal.ledger;

import dev.handseal.json.JsonObject;

/**
 * Whose signatures count in a presented chain, besides the guard's own.
 *
 * @param peerKeys by subject, the keys that sign links and proofs, and never roots
 * @param enrolledRoots whether a user's enrolled keys sign roots. Whoever enrols a key can grant
 *     anything, so that is only for a guard with a ceiling of its own.
 */
public record Trust(JsonObject peerKeys, boolean enrolledRoots) {}
