package dev.handseal.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.handseal.browser.Chromium;
import dev.handseal.browser.Site;
import dev.handseal.browser.Tab;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.ObjDoubleConsumer;
import java.util.zip.GZIPOutputStream;

/** Prints the tables of docs/performance.md. */
public final class Bench {
  private Bench() {}

  /** Takes the one part to run, or "all". */
  public static void main(String[] args) throws Exception {
    List<String> parts =
        List.of("page", "java", "contracts", "signatures", "decisions", "steps", "filter", "size");
    for (String part : args[0].equals("all") ? parts : List.of(args[0])) {
      switch (part) {
        case "page" -> page("/cases.mjs", "Baseline, us | Times faster");
        case "signatures" -> {
          SignatureCases.print();
          page("/signatures.mjs", "Its public-key operations, us | Their share");
        }
        case "java" -> JvmCases.measure(table("On the JVM"));
        case "contracts" -> ContractCases.measure(table("Contracts"));
        case "decisions" -> ServerBench.decisions();
        case "steps" -> ServerBench.steps();
        case "filter" -> ServerBench.filter();
        case "size" -> size();
        default -> throw new IllegalArgumentException("the parts are " + parts);
      }
    }
  }

  private static void page(String cases, String against) {
    try (Site site = new Site();
        Chromium chromium = new Chromium(true)) {
      site.put(
          "/",
          "<!doctype html><script src=/handseal.js data-manifest=off></script>"
              + "<form toolname=order tooldescription=Orders. toolautosubmit data-handseal-limit=cents><input name=cents type=number></form>");
      // Isolation gives performance.now() its finest steps.
      site.header("Cross-Origin-Opener-Policy", "same-origin")
          .header("Cross-Origin-Embedder-Policy", "require-corp");
      for (String file : List.of("/baseline.mjs", "/timing.mjs", cases)) {
        site.put(file, Site.resource("/page" + file));
      }
      System.out.printf(
          Locale.ROOT,
          "Chromium %s, Java %s, %d cores%n%n",
          chromium.version(),
          Runtime.version(),
          Runtime.getRuntime().availableProcessors());
      System.out.println("| In the page | Handseal, us | " + against + " |\n|---|--:|--:|--:|");
      Tab tab = chromium.newTab().go(site.origin());
      for (JsonValue name :
          ((JsonArray) tab.run("return Object.keys((await import('" + cases + "')).cases)"))
              .items()) {
        // A new page for each, so that one case's garbage is not another's pause.
        print(
            new Members(
                "a result",
                tab.go(site.origin())
                    .run("return (await import('" + cases + "')).measure(" + name + ")")));
      }
    }
  }

  /** Starts a table, and returns the way to add a row. */
  private static ObjDoubleConsumer<String> table(String heading) {
    System.out.println("\n| " + heading + " | us |\n|---|--:|");
    return (name, micros) -> System.out.printf(Locale.ROOT, "| %s | %,.1f |%n", name, micros);
  }

  private static void size() throws IOException {
    System.out.println("\n| File | Bytes gzipped |\n|---|--:|");
    for (String file :
        List.of(
            "handseal.js",
            "handseal-schema.js",
            "handseal-manifest.js",
            "handseal-cards.js",
            "handseal-chain.js",
            "handseal-server.js",
            "handseal-panel.js",
            "handseal-page.js",
            "handseal-confirm.js",
            "handseal-audit.js",
            "handseal-messages.js",
            "handseal-ed25519.js",
            "handseal-chacha.js",
            "handseal-mldsa.js",
            "handseal.mjs")) {
      System.out.printf(
          Locale.ROOT, "| %s | %,d |%n", file, gzippedSize(Site.resource("/handseal/" + file)));
    }
  }

  private static void print(Members result) {
    double ours = result.amount("handseal").value();
    String against = "|";
    if (result.has("baseline")) {
      double baseline = result.amount("baseline").value();
      against = String.format(Locale.ROOT, "%,.1f | %.2f", baseline, baseline / ours);
    }
    System.out.printf(Locale.ROOT, "| %s | %,.1f | %s |%n", result.text("name"), ours, against);
  }

  private static int gzippedSize(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
      gzip.write(text.getBytes(UTF_8));
    }
    return bytes.size();
  }
}
