package dev.handseal.envelope;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.Identity;
import dev.handseal.key.VerifyingKey;
import dev.handseal.port.Crypto;

/** A {@code 7h3/0.1} envelope, read in full. Reading says nothing about its signature. */
public final class Envelope {
  private static final String VERSION = "7h3/0.1";
  private static final String ED25519 = "ED25519";
  private static final double MAX_AHEAD_MS = 30_000;

  private final Members header;
  private final Members body;
  private final Members signature;

  /** Reads an envelope, refusing any member that its signature would not cover. */
  public Envelope(JsonValue value) {
    Members envelope = new Members("the envelope", value).only("header body signature");
    header =
        envelope
            .object("header")
            .version(VERSION)
            .only("version messageId timestampMs ttlMs sender recipient nonce");
    body = envelope.object("body").only("intent content capability correlationId");
    signature = envelope.object("signature").only("alg keyId value");
  }

  /** Signs a task for the recipient. The sender is named by its public key. */
  static Task<JsonObject> sign(
      Crypto crypto, Identity sender, String recipient, String content, double now, double ttl) {
    JsonObject unsigned =
        JsonObject.builder()
            .put(
                "body",
                JsonObject.builder().text("content", content).text("intent", "TASK").build())
            .put(
                "header",
                JsonObject.builder()
                    .text("messageId", crypto.randomId())
                    .text("nonce", crypto.randomId())
                    .text("recipient", recipient)
                    .text("sender", sender.verifying().text())
                    .whole("timestampMs", now)
                    .whole("ttlMs", ttl)
                    .text("version", VERSION)
                    .build())
            .build();
    return sender
        .signing()
        .signer()
        .sign(unsigned.canonical())
        .map(
            value ->
                unsigned.with(
                    "signature",
                    JsonObject.builder()
                        .text("alg", ED25519)
                        .text("keyId", sender.signing().id())
                        .text("value", value)
                        .build()));
  }

  String sender() {
    return header.text("sender");
  }

  String content() {
    return body.text("content");
  }

  /** Returns what no two envelopes may share. */
  String replayKey() {
    return ""
        + new JsonString(sender())
        + new JsonString(header.text("messageId"))
        + header.text("nonce");
  }

  /** Refuses an envelope that is not a task for this recipient. */
  void checkAddress(String recipient) {
    header.matching(JsonObject.builder().text("recipient", recipient).build());
    body.matching(JsonObject.builder().text("intent", "TASK").build());
  }

  /** Refuses an envelope from the future, one that has expired, and one that lasts too long. */
  void checkTime(double now, double maxTtl) {
    double sent = header.whole("timestampMs");
    double ttl = header.whole("ttlMs");
    if (ttl == 0 || ttl > maxTtl) {
      throw header.wrong("ttlMs", "from 1 to " + JsonNumber.whole(maxTtl));
    }
    if (sent > now + MAX_AHEAD_MS || now >= sent + ttl) {
      throw new BadInputException(
          sent > now ? "the envelope is dated in the future" : "the envelope has expired");
    }
  }

  Task<Boolean> verify(VerifyingKey key) {
    return ED25519.equals(signature.text("alg"))
        ? key.verify(
            JsonObject.builder()
                .put("body", body.json())
                .put("header", header.json())
                .text("signature", signature.text("value"))
                .build())
        : Task.of(false);
  }
}
