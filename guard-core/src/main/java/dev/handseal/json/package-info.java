/**
 * Immutable JSON values and their canonical form, RFC 8785.
 *
 * <p>Everything that is hashed or signed is the {@link dev.handseal.json.JsonValue#canonical()
 * canonical} text of a value: no white space, members ordered by UTF-16 code unit, and numbers as
 * ECMAScript prints them. A value that has no such text (a duplicate key, a lone surrogate, a
 * number that is not finite) cannot be constructed.
 */
package dev.handseal.json;
