/** Calls a Glyph server's tools, and only those whose cards the consumer has approved. */
package dev.handseal.glyph.client;
