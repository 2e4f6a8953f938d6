package dev.handseal.envelope;

import dev.handseal.json.JsonLiteral;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.Members;

/** A message whose sender signed it, which is in time, and which had not come before. */
public final class Message {
  private final Members header;
  private final Body body;
  private final boolean sealed;

  Message(Envelope envelope, Body body) {
    this.header = envelope.header();
    this.body = body;
    this.sealed = envelope.body().intent().equals(Sealing.INTENT);
  }

  public String sender() {
    return header.text("sender");
  }

  public String id() {
    return header.text("messageId");
  }

  /** Returns the body, unsealed if it was sealed. */
  public Body body() {
    return body;
  }

  public String content() {
    return body.content();
  }

  public boolean wasSealed() {
    return sealed;
  }

  public JsonObject json() {
    return body.json()
        .with("sender", new JsonString(sender()))
        .with("messageId", new JsonString(id()))
        .with("timestampMs", JsonNumber.whole(header.whole("timestampMs")))
        .with("sealed", JsonLiteral.of(sealed));
  }
}
