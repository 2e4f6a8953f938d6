package dev.handseal.jvm;

import dev.handseal.json.JsonObject;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * What a person is asked to approve.
 *
 * @param input exactly what the handler would receive
 * @param amount what would be charged, if the tool's limit names an amount
 */
public record Confirmation(String tool, JsonObject input, Optional<BigDecimal> amount) {}
