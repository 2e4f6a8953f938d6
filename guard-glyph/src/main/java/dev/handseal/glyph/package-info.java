/**
 * The Glyph 1.0 protocol: JSON over HTTP, with a signed card for each tool and a signed receipt for
 * each result. This package has what both ends share; cards and pins are in {@code
 * dev.handseal.card}.
 */
package dev.handseal.glyph;
