/**
 * Glyph's tool contracts, by which a consumer knows that a tool is still the one they approved.
 *
 * <p>A {@link dev.handseal.card.Card} states what a tool takes, gives and risks. Its id is the hash
 * of that content, and its server signs the id. A consumer keeps the cards that they approved as
 * {@link dev.handseal.card.Pins}, and {@link dev.handseal.card.Admission} holds each card that a
 * server offers to them. {@link dev.handseal.card.Changes} says how two differ, and whether that
 * breaks the contract.
 */
package dev.handseal.card;
