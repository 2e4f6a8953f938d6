package dev.handseal.server.mcp;

import dev.handseal.BadInputException;
import dev.handseal.decision.Decision.Refuse;
import dev.handseal.decision.Input;
import dev.handseal.decision.Reason;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.jvm.Arrival;
import dev.handseal.jvm.Confirmation;
import dev.handseal.jvm.Entrance;
import dev.handseal.jvm.Json;
import dev.handseal.jvm.Result;
import dev.handseal.jvm.ToolCall;
import dev.handseal.server.LetterCase;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonDefaults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One MCP tool call on its way through the guard, in terms that both of the SDK's APIs share. */
final class McpCall {
  /** Runs the wrapped handler with the checked arguments and the new {@code _meta}. */
  @FunctionalInterface
  interface Handler {
    Object run(Map<String, Object> arguments, Map<String, Object> meta);
  }

  /** Asks for nothing but the answer itself. */
  static final Map<String, Object> NO_FIELDS = Map.of("type", "object", "properties", Map.of());

  private final McpGuard guard;
  private final Entrance tool;
  private final McpTransportContext context;
  private final Map<String, Object> arguments;
  private final Map<String, Object> meta;

  McpCall(
      McpGuard guard,
      Entrance tool,
      McpTransportContext context,
      @Nullable Map<String, Object> arguments,
      @Nullable Map<String, Object> meta) {
    this.guard = guard;
    this.tool = tool;
    this.context = context;
    this.arguments = arguments == null ? Map.of() : arguments;
    this.meta = meta == null ? Map.of() : meta;
  }

  /**
   * Returns the handler's result, cleaned, or the refusal as a result.
   *
   * @param asker null if the client cannot be asked, which leaves the guard's {@code onConfirm}
   */
  <R> R run(
      Class<R> type,
      Class<? extends R> refusalType,
      Arrival.@Nullable Asker asker,
      Handler handler) {
    String user = guard.user.apply(context);
    if (user == null || user.isEmpty()) {
      return refusal(
          refusalType, new Result.Refused(Reason.NO_ACTIVE_GRANT, "nobody is signed in", null));
    }
    AtomicReference<Object> returned = new AtomicReference<>();
    Arrival arrival =
        new Arrival(
            this::input,
            call -> {
              Object value = handler.run(toMap(call.input()), metaFor(call));
              returned.set(value);
              return toJson(value);
            });
    Result result =
        tool.call(
            guard.backend.user(user),
            asker == null ? arrival : arrival.askedThrough("elicitation", asker));
    if (result instanceof Result.Allowed allowed) {
      Object original = Objects.requireNonNull(returned.get());
      return type.cast(
          allowed.inert().isPresent()
              ? from(allowed.inert().get(), original.getClass())
              : original);
    }
    return refusal(refusalType, (Result.Refused) result);
  }

  /**
   * Returns what the person is asked. The input is quoted as JSON in ASCII, which hides nothing.
   */
  static String question(Confirmation call) {
    return "Run "
        + JsonString.quote(call.tool())
        + call.amount().map(amount -> " for " + amount.toPlainString()).orElse("")
        + " with this input? "
        + JsonString.ascii(call.input());
  }

  static Optional<Refuse> unless(boolean accepted) {
    return accepted
        ? Optional.empty()
        : Optional.of(new Refuse(Reason.CONFIRMATION_DENIED, "the call was not confirmed"));
  }

  private JsonValue input(JsonLimits limits) {
    JsonObject input =
        new Members("the arguments", Json.parseExactly(text(arguments), limits)).json();
    LetterCase.check(input, tool.policy());
    return carried(carried(input, McpGuard.GRANT, Input.GRANT), McpGuard.PROOF, Input.PROOF);
  }

  /**
   * Moves a chain or a proof from {@code _meta}, or else from its header, to where the core reads
   * it.
   */
  private JsonObject carried(JsonObject input, String key, String member) {
    Object value = meta.containsKey(key) ? meta.get(key) : context.get(key);
    return value == null ? input : input.with(member, Json.of(value));
  }

  /** A chain without a holder is a bearer's, and is not passed on to code that may log it. */
  private Map<String, Object> metaFor(ToolCall call) {
    Map<String, Object> passed = new HashMap<>(meta);
    passed.remove(McpGuard.GRANT);
    passed.remove(McpGuard.PROOF);
    passed.put(McpGuard.CALL, call);
    return passed;
  }

  private <R> R refusal(Class<R> type, Result.Refused refused) {
    JsonObject json = refused.json();
    JsonObject result =
        JsonObject.builder()
            .put("content", json.get("content"))
            .flag("isError", true)
            .put(
                "_meta",
                JsonObject.builder()
                    .put(McpGuard.REFUSAL, json.without("content").without("isError"))
                    .build())
            .build();
    return from(result, type);
  }

  static JsonValue toJson(Object value) {
    return Json.parse(text(value));
  }

  private static String text(Object value) {
    try {
      return McpJsonDefaults.getMapper().writeValueAsString(value);
    } catch (IOException notJson) {
      throw new BadInputException("a " + value.getClass().getSimpleName() + " has no JSON form");
    }
  }

  @SuppressWarnings("unchecked")
  private static Map<String, Object> toMap(JsonObject input) {
    return from(input, Map.class);
  }

  private static <T> T from(JsonValue json, Class<T> type) {
    try {
      return McpJsonDefaults.getMapper().readValue(json.toString(), type);
    } catch (IOException mismatch) {
      throw new UncheckedIOException(mismatch);
    }
  }
}
