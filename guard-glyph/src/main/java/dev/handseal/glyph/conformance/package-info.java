/** Glyph's conformance suite, for any server: 25 checks in four levels. */
package dev.handseal.glyph.conformance;
