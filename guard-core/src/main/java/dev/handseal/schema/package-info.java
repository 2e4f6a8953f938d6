/**
 * JSON Schema 2020-12 for tool input, with the draft-07 and OpenAPI spellings that generators emit.
 *
 * <p>A schema is read whole before any input is judged, and one that uses anything this package
 * cannot judge (remote references, {@code $id} rebasing, anchors, {@code unevaluated*}) is refused
 * whole. Unknown keywords and {@code format} are annotations, as the standard has it.
 */
package dev.handseal.schema;
