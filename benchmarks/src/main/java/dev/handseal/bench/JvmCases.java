package dev.handseal.bench;

import dev.handseal.json.JsonValue;
import dev.handseal.jvm.ChainCheck;
import dev.handseal.jvm.Grant;
import dev.handseal.jvm.Guard;
import dev.handseal.jvm.Json;
import dev.handseal.jvm.Receipt;
import dev.handseal.jvm.Result;
import dev.handseal.jvm.Tool;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.ObjDoubleConsumer;

/** The Java API, timed as the page is: the median of several rounds, after as many unmeasured. */
final class JvmCases {
  private static final int ROUNDS = 9;

  private JvmCases() {}

  static void measure(ObjDoubleConsumer<String> report) {
    Guard guard = Guard.builder("bench.example").build();
    guard.register(
        Tool.builder("pay", "Pays.")
            .scope("money/pay")
            .limit("cents")
            .handler(call -> Map.of("paid", true)));
    guard.grant(Grant.to("agent").scope("money/*").cap("cents", 1e12));
    Map<String, Object> small = Map.of("id", "INV-1041", "cents", 1250);
    Map<String, Object> large = Map.of("memo", "é".repeat(500_000), "cents", 1250);
    report.accept(
        "Allowed call, memory storage",
        median(2000, () -> guard.invoke("pay", small) instanceof Result.Allowed));
    report.accept(
        "Allowed call, 1 MB input",
        median(10, () -> guard.invoke("pay", large) instanceof Result.Allowed));
    List<Receipt> receipts = guard.receipts().all().subList(0, 10_000);
    report.accept(
        "ChainCheck on 10,000 receipts, each",
        median(1, () -> ChainCheck.under(guard.publicKey()).verify(fresh(receipts)).ok())
            / receipts.size());
  }

  /** A value remembers its canonical text, so each round parses its own. */
  private static JsonValue fresh(List<Receipt> receipts) {
    return Json.of(receipts.stream().map(Receipt::json).toList());
  }

  static double median(int repeats, BooleanSupplier work) {
    double[] micros = new double[ROUNDS];
    for (int round = -ROUNDS; round < ROUNDS; round++) {
      long start = System.nanoTime();
      for (int i = 0; i < repeats; i++) {
        if (!work.getAsBoolean()) {
          throw new IllegalStateException("the work under measurement failed");
        }
      }
      micros[Math.max(round, 0)] = (System.nanoTime() - start) / 1e3 / repeats;
    }
    Arrays.sort(micros);
    return micros[ROUNDS / 2];
  }
}
