/**
 * Grants: signed, scoped, expiring permission, in 7h3's token format.
 *
 * <p>A token lists scopes. Most are globs over tools' scopes; one that reads {@code
 * caps/<field>/<max>} is a ceiling on the total of that field. Handseal adds the signed members
 * {@code perCall}, {@code maxCalls}, {@code allow} and {@code holderKey}. A call is judged against
 * a {@link dev.handseal.grant.VerifiedChain} and must pass each of its links by itself.
 */
package dev.handseal.grant;
