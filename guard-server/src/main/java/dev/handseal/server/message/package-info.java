/**
 * 7h3's message bindings, each a thin layer over {@link dev.handseal.jvm.Outbox} and {@link
 * dev.handseal.jvm.Inbox}. So in all of them a message is taken once, its time is bounded both
 * ways, and the receiver gets only bytes that were signed.
 */
package dev.handseal.server.message;
