/**
 * Storage. A store keeps text and knows no rule.
 *
 * <p>Each key and account has one ledger: a head record, grant records, spent nonces and receipts.
 * Every change replaces the head, and takes effect only if the head is still the one that the
 * writer read. That one comparison keeps tabs, threads and processes from passing a total, reusing
 * a nonce or forking a chain.
 */
package dev.handseal.store;
