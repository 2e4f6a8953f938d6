/**
 * Handseal for Java programs. Start at {@link dev.handseal.jvm.Guard}.
 *
 * <p>This package fills the core's ports with Bouncy Castle's lightweight API and Jackson-jr, and
 * holds no rule of its own. Bad arguments throw {@link dev.handseal.BadInputException}.
 */
package dev.handseal.jvm;
