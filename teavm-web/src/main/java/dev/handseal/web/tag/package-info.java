/** The script tag: it puts one guard in front of every way into a page's tools. */
package dev.handseal.web.tag;
