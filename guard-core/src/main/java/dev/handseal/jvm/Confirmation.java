package dev.handseal.jvm;

import dev.handseal.json.JsonObject;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * What a person is asked to approve.
 *
 * @param input exactly what the handler would receive
 * @param amount what would be charged, if the tool's limit names an amount
 * @param account whose call it is; empty for the account with no name
 */
public record Confirmation(
    String tool, JsonObject input, Optional<BigDecimal> amount, String account) {
  public Confirmation(String tool, JsonObject input, Optional<BigDecimal> amount) {
    this(tool, input, amount, "");
  }
}
