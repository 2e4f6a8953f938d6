package dev.handseal.guard;

import dev.handseal.async.Task;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.tool.Policy;
import org.jspecify.annotations.Nullable;

/**
 * What the visitor is asked to approve.
 *
 * @param withdrawn succeeds when an answer would no longer be used
 */
public record Question(
    Policy tool, JsonObject input, @Nullable JsonNumber amount, Task<Boolean> withdrawn) {}
