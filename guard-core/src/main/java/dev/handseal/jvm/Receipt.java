package dev.handseal.jvm;

import dev.handseal.json.JsonObject;
import dev.handseal.json.Members;
import java.time.Instant;
import java.util.Optional;

/**
 * The signed record of one call.
 *
 * @param json every member, as it was signed
 */
public record Receipt(JsonObject json) {
  public String id() {
    return members().text("id");
  }

  /** Returns its place in the chain, counted from 0. */
  public long seq() {
    return (long) members().whole("seq");
  }

  public Instant time() {
    return Instant.ofEpochMilli((long) members().whole("timestampMs"));
  }

  public String tool() {
    return String.valueOf(json.text("tool"));
  }

  public boolean allowed() {
    return "allowed".equals(json.text("outcome"));
  }

  /** Returns the code of the refusal, if the call was refused. */
  public Optional<String> reason() {
    return Optional.ofNullable(json.text("reason"));
  }

  /** Returns the id of the grant that was charged, if one was. */
  public Optional<String> grantId() {
    return Optional.ofNullable(json.text("grantId"));
  }

  private Members members() {
    return new Members("a receipt", json);
  }
}
