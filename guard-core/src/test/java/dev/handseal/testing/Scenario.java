package dev.handseal.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.jvm.ChainCheck;
import dev.handseal.jvm.Confirmation;
import dev.handseal.jvm.Grant;
import dev.handseal.jvm.Guard;
import dev.handseal.jvm.Json;
import dev.handseal.jvm.Receipt;
import dev.handseal.jvm.Result;
import dev.handseal.jvm.Tool;
import dev.handseal.jvm.ToolCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Plays a scenario on the JVM with a fixed key, clock and ids, and checks what each call expects.
 * The transcript holds every result and the final export; a browser must give the same bytes.
 *
 * <p>A step is one of {@code grant}, {@code revoke} (a grant's number, or "all"), {@code advance}
 * (milliseconds), {@code prices}, {@code account}, {@code prune} (how many receipts go) and {@code
 * call}. A call may say what its {@code handler} does, how to {@code confirm} and what happens
 * {@code meanwhile}; and may expect the {@code grant} charged, the {@code amount}, the input {@code
 * handed} on and the amount {@code asked} about.
 */
public final class Scenario {
  private final JsonObject scenario;
  private final List<String> transcript = new ArrayList<>();
  private final List<Grant> grants = new ArrayList<>();
  private final TestClock clock = new TestClock();
  private Guard guard;
  private int ids;
  private JsonObject prices;
  private JsonObject call;
  private JsonValue asked;
  private ToolCall handled;

  private Scenario(JsonValue scenario) {
    this.scenario = (JsonObject) scenario;
  }

  public static Stream<Scenario> all() {
    return Stream.of("scopes", "amounts", "calls")
        .flatMap(file -> read(file).items().stream())
        .map(Scenario::new);
  }

  private static JsonArray read(String file) {
    try {
      return (JsonArray)
          Json.read(
              Scenario.class.getResourceAsStream("/scenarios/" + file + ".json"),
              JsonLimits.document());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public JsonObject json() {
    return scenario;
  }

  @Override
  public String toString() {
    return scenario.text("name");
  }

  public List<String> play() {
    guard =
        Guard.builder("scenario.example")
            .key(Fixtures.KEY)
            .clock(clock)
            .predictableIds(() -> String.format("%032x", ++ids))
            .onConfirm(this::confirm)
            .build();
    Members members = new Members("a scenario", scenario);
    members.array("tools").items().forEach(tool -> register((JsonObject) tool));
    members.array("steps").items().forEach(step -> step((JsonObject) step));
    JsonObject export = guard.receipts().export();
    assertTrue(ChainCheck.under(guard.publicKey()).everySignature().verify(export).ok());
    transcript.add(export.canonical());
    return transcript;
  }

  private void register(JsonObject row) {
    Tool.Builder tool = Tool.from(row);
    if (row.get("prices") instanceof JsonObject listed) {
      prices = listed;
      tool.amount(
          input ->
              Objects.requireNonNull(prices.get(input.text("id"))) instanceof JsonNumber n
                  ? n.value()
                  : null);
    }
    guard.register(tool.handler(this::handle));
  }

  private void step(JsonObject step) {
    Members members = new Members("a step", step);
    switch (step.name(0)) {
      case "grant" -> {
        grants.add(guard.grant(step.value(0)));
        transcript.add(grants.get(grants.size() - 1).token().canonical());
      }
      case "revoke" ->
          assertTrue(
              step.text("revoke") == null
                  ? guard.revoke(grants.get((int) members.whole("revoke")).id())
                  : guard.revokeAll() > 0);
      case "advance" -> clock.advance((long) members.whole("advance"));
      case "prices" -> prices = (JsonObject) step.value(0);
      case "account" -> guard = guard.forAccount(step.text("account"));
      case "prune" ->
          assertEquals(
              members.whole("prune"), guard.receipts().prune(guard.receipts().checkpoint()));
      default -> call(step);
    }
  }

  private void call(JsonObject step) {
    call = step;
    asked = JsonLiteral.NULL;
    handled = null;
    String outcome;
    try {
      Result result = guard.invoke(step.text("call"), step.get("input"));
      outcome = result instanceof Result.Refused refused ? refused.reason().code() : "allowed";
      transcript.add(result.json().canonical());
    } catch (UnsupportedOperationException fromHandler) {
      outcome = "threw";
      transcript.add(outcome);
    }
    assertEquals(step.text("expect"), outcome, step.toString());
    assertEquals(
        outcome.equals("allowed") || outcome.equals("threw"),
        handled != null,
        "whether the handler ran");
    if ("late".equals(step.text("handler"))) {
      handled.release();
    }
    checkExpectations(step);
  }

  private void checkExpectations(JsonObject step) {
    if (step.get("grant") instanceof JsonNumber number) {
      List<Receipt> all = guard.receipts().all();
      assertEquals(
          grants.get((int) number.value()).id(), all.get(all.size() - 1).grantId().orElseThrow());
    }
    if (step.has("amount")) {
      assertEquals(step.get("amount"), Json.of(handled.amount()));
    }
    if (step.has("handed")) {
      assertEquals(step.get("handed"), handled.input());
    }
    if (step.has("asked")) {
      assertEquals(step.get("asked"), asked);
    }
  }

  private Object handle(ToolCall running) {
    handled = running;
    String behaviour = String.valueOf(call.text("handler"));
    if (behaviour.contains("release")) {
      running.release();
    }
    if (behaviour.contains("throw")) {
      throw new UnsupportedOperationException();
    }
    return running.input();
  }

  private boolean confirm(Confirmation confirmation) {
    JsonObject waiting = call;
    if (waiting.get("meanwhile") instanceof JsonObject step) {
      step(step);
      call = waiting;
      handled = null;
    }
    asked = Json.of(confirmation.amount().orElse(null));
    if ("throw".equals(waiting.text("confirm"))) {
      throw new IllegalStateException();
    }
    return "yes".equals(waiting.text("confirm"));
  }
}
