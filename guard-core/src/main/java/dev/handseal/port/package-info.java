/** What the core asks of the runtime around it. The JVM and the browser each fill these once. */
package dev.handseal.port;
