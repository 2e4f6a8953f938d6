/**
 * The build step between TeaVM and {@code dist/}. Nothing here ships.
 *
 * <p>TeaVM emits one program, in which every lambda is a class and every field has a name of its
 * own. This step rewrites those two habits, which otherwise cost a fifth of the gzipped size, moves
 * what a first call does not need into parts, and has Closure Compiler minify the result. It reads
 * TeaVM's unminified output and stops the build if that is not laid out as it expects.
 */
package dev.handseal.bundle;
