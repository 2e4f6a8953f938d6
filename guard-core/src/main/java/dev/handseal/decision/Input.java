package dev.handseal.decision;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.port.Crypto;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one copy of a call's input, which is hashed, checked, confirmed and handed on.
 *
 * @param value the input without its reserved members
 * @param nonce a hash that stands for the call's nonce and its tool, if it has a nonce
 * @param ticket the confirmation ticket that the call presents; empty if it asks for one at once
 * @param chain the grant chain that the call presents, unread
 * @param proof its holder's proof, unread
 */
public record Input(
    JsonObject value,
    Task<String> hash,
    @Nullable String nonce,
    @Nullable JsonValue chain,
    @Nullable JsonValue proof,
    @Nullable String ticket) {
  private static final String NONCE = "__7h3_nonce";
  public static final String GRANT = "__7h3_grant";
  public static final String TICKET = "__handseal_ticket";
  public static final String PROOF = "__7h3_proof";

  /** Copies the input within its limits, or throws {@link BadInputException}. */
  public static Input copy(Crypto crypto, String tool, Function<JsonLimits, JsonValue> source) {
    JsonLimits limits = new JsonLimits("input", 1, 64);
    JsonValue whole = source.apply(limits);
    limits.check(whole);
    Members input = new Members("input", whole);
    String nonce = input.optionalText(NONCE);
    JsonObject value = input.json().without(NONCE).without(GRANT).without(PROOF).without(TICKET);
    return new Input(
        value,
        crypto.sha256Later(value.canonical()),
        nonce == null ? null : crypto.sha256(new JsonString(tool) + nonce),
        unlessEmpty(input.json(), GRANT),
        unlessEmpty(input.json(), PROOF),
        "".equals(input.json().text(TICKET)) ? "" : input.optionalText(TICKET));
  }

  private static @Nullable JsonValue unlessEmpty(JsonObject input, String name) {
    return "".equals(input.text(name)) ? null : input.get(name);
  }
}
