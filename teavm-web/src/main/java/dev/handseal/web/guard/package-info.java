/** The object that {@code guard()} returns, and the tools that are registered with it. */
package dev.handseal.web.guard;
