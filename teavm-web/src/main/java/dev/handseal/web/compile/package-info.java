/** Runs TeaVM, when the project is built. */
package dev.handseal.web.compile;
