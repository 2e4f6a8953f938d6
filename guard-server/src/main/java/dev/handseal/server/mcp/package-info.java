/**
 * The guard around tools of the official MCP Java SDK, which the site adds to its own class path.
 */
package dev.handseal.server.mcp;
