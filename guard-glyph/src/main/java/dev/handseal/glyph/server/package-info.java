/**
 * Serves guarded tools over Glyph. Every call goes through the guard's own pipeline, so it needs a
 * grant, is charged, and leaves a chained receipt beside the one that Glyph sends.
 */
package dev.handseal.glyph.server;
