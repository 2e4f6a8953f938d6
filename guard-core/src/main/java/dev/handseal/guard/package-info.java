/** The guard itself: its tools, its manifest, and the one pipeline that every entrance uses. */
package dev.handseal.guard;
