/**
 * A page's way to its own server: signed requests, enrolment, revocations, receipts and passkeys.
 * All of it is in the part {@code server}.
 */
package dev.handseal.web.server;
