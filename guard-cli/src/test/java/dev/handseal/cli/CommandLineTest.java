package dev.handseal.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.jvm.Guard;
import dev.handseal.jvm.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CommandLineTest extends CommandFixture {
  private static final String TOOLS =
      "[{\"name\":\"pay\",\"description\":\"Pays €.\",\"scope\":\"money/pay\"}]";
  private static final String MANIFEST = "site/.well-known/7h3-webmcp-manifest.json";
  private static final String KEYS = "site/.well-known/7h3-keys.json";
  private static final String SIGN =
      "sign ~tools.json --origin https://a.example/ --key ~keys/origin.key --out ~site";

  private final Guard guard = Guard.builder("a.example").build();

  @BeforeEach
  void makeKeyToolsAndReceipts() throws IOException {
    run(0, "MCow", "keygen --out ~keys");
    write("tools.json", TOOLS);
    for (int i = 0; i < 3; i++) {
      guard.invoke("unknown", Map.of());
    }
  }

  private String verifyReceipts(int exit, String says, Object content, String options)
      throws IOException {
    write("receipts", content);
    return run(exit, says, "verify receipts ~receipts --key " + guard.publicKey() + options);
  }

  private List<JsonValue> receipts() {
    return ((JsonArray) guard.receipts().export().get("receipts")).items();
  }

  @Test
  void aKeyIsPrivateAndNeverOverwritten() throws IOException {
    String key = read("keys/origin.key");
    assertEquals(
        "rw-------",
        PosixFilePermissions.toString(
            Files.getPosixFilePermissions(folder.resolve("keys/origin.key"))));
    run(2, "never overwritten", "keygen --out ~keys");
    assertEquals(key, read("keys/origin.key"));
  }

  @Test
  void whatIsSignedVerifiesUntilItIsEdited() throws IOException {
    run(0, "Signed 1 tool for \"https://a.example\"", SIGN);
    assertEquals("{\"ok\":true}", run(0, "", "verify manifest ~" + MANIFEST + " --json"));
    run(0, "the tools match", "verify manifest ~site --tools ~tools.json");
    write("other.json", TOOLS.replace("\"pay\"", "\"\\u001b]0;pay\""));
    run(1, "removed: \"pay\"", "verify manifest ~site --tools ~other.json");
    write(MANIFEST, read(MANIFEST).replace("Pays", "Steals"));
    assertEquals(
        "{\"ok\":false,\"reason\":\"bad-signature\"}", run(1, "", "verify manifest ~site --json"));
  }

  @Test
  void signingKeepsEarlierKeys() throws IOException {
    run(0, "", SIGN);
    write("first.json", read(MANIFEST));
    run(0, "", "keygen --out ~next");
    run(0, "", SIGN.replace("~keys", "~next"));
    run(0, "", SIGN.replace("~keys", "~next"));
    assertEquals(2, ((JsonArray) ((JsonObject) Json.parse(read(KEYS))).get("keys")).size());
    run(0, "OK", "verify manifest ~first.json --keys ~" + KEYS);
    run(0, "OK", "verify manifest ~site");
  }

  @Test
  void anUnscopedToolIsSignedOnlyOnRequest() throws IOException {
    write("tools.json", "[{\"name\":\"free\",\"description\":\"\"}]");
    run(2, "--unscoped-public", SIGN);
    assertFalse(Files.exists(folder.resolve("site")));
    run(0, "", SIGN + " --unscoped-public");
    assertTrue(read(MANIFEST).contains("\"scope\": \"public\""));
  }

  @Test
  void aFailedSigningLeavesTheSiteAsItWas() throws IOException {
    run(0, "", SIGN);
    String manifest = read(MANIFEST);
    write(KEYS, read(KEYS).replace("\"algorithm\"", "\"revoked\": true, \"algorithm\""));
    run(2, "key-revoked", SIGN);
    write(KEYS, "{\"keys\": [");
    run(2, "7h3-keys.json: malformed JSON", SIGN);
    assertEquals("{\"keys\": [", read(KEYS));
    assertEquals(manifest, read(MANIFEST));
  }

  @Test
  void toolsAreReadAsPeopleSaveThem() throws IOException {
    run(0, "", SIGN);
    write("listing.json", "\ufeff{\"tools\":\r\n" + TOOLS + "}\r\n");
    Files.writeString(folder.resolve("wide.json"), TOOLS, UTF_16);
    run(0, "the tools match", "verify manifest ~site --tools ~listing.json");
    run(0, "the tools match", "verify manifest ~site --tools ~wide.json");
  }

  @Test
  void wrongCallsAndUnreadableFilesExitWith2() throws IOException {
    run(2, "Missing required subcommand", "verify");
    run(2, "--origin", "sign ~tools.json --key k --out s");
    run(2, "without a path", SIGN.replace("a.example/", "a.example/shop"));
    run(2, "missing.json: no such file", "verify manifest ~missing.json");
    run(2, "not an Ed25519 private key", SIGN.replace("keys/origin.key", "tools.json"));
    run(2, "--key: the public key is not", "verify receipts ~tools.json --key nonsense");
    write("tools.json", "[{\"name\":7}]");
    run(2, "\"name\" must be a string", SIGN);
    assertFalse(run(2, "malformed JSON", "verify manifest ~keys/origin.key").contains("MC4C"));
  }

  @Test
  void receiptsVerifyAsAnArrayAsLinesAndAsAnExportInAnyOrder() throws IOException {
    JsonObject export = guard.receipts().export();
    String lines =
        receipts().stream()
            .map(JsonValue::toString)
            .collect(Collectors.joining("\r\n\r\n", "\ufeff", "\r\n"));
    for (Object content :
        List.of(new JsonArray(receipts()), lines, Json.pretty(export), export.canonical())) {
      assertEquals(
          "{\"ok\":true,\"length\":3,\"brokenAt\":null}",
          verifyReceipts(0, "", content, " --json"));
      verifyReceipts(
          1, "FAILED at seq 0", content.toString().replace("unknown-tool", "cancelled"), "");
    }
  }

  @Test
  void aCutTailFailsAgainstACheckpointAndAPrunedLogNeedsItsStart() throws IOException {
    write("checkpoint.json", guard.receipts().checkpoint());
    verifyReceipts(
        1,
        "(truncated)",
        new JsonArray(receipts().subList(0, 2)),
        " --checkpoint ~checkpoint.json");
    guard.invoke("unknown", Map.of());
    verifyReceipts(1, "(seq-mismatch)", receipts().get(3), "");
    verifyReceipts(
        0, "1 receipt verifies", receipts().get(3), " --from ~checkpoint.json --every-signature");
  }

  @Test
  void aFileThatHoldsNoWholeLogIsNotCalledVerified() throws IOException {
    String array = new JsonArray(receipts()).toString();
    verifyReceipts(2, "it is empty", "", "");
    verifyReceipts(2, "malformed JSON", array.substring(0, array.length() - 1), "");
    verifyReceipts(2, "more follows", array + array, "");
    verifyReceipts(2, "duplicate key", array.replace("\"seq\":1", "\"seq\":1,\"seq\":1"), "");
    verifyReceipts(
        2,
        "duplicate key",
        guard
            .receipts()
            .export()
            .toString()
            .replace("\"checkpoint\":", "\"receipts\":[],\"checkpoint\":"),
        "");
    verifyReceipts(2, "neither a receipt nor an export", guard.receipts().checkpoint(), "");
  }
}
