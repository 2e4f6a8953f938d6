/**
 * Turns an MCP server or an OpenAPI document into carded tools. An {@link
 * dev.handseal.glyph.importer.Import} is plain data, which holds no secret and can be reviewed,
 * committed and diffed; a {@link dev.handseal.glyph.importer.Bridge} makes its tools callable.
 */
package dev.handseal.glyph.importer;
