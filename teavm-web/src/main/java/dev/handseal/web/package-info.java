/**
 * The guard as JavaScript sees it. This package and those below it turn JavaScript's values into
 * the core's and back, and hold no rule of their own.
 */
package dev.handseal.web;
