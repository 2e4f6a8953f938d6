/** One account's state, and the queue that changes it in atomic steps. */
package dev.handseal.ledger;
