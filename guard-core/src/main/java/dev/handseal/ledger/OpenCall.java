package dev.handseal.ledger;

import dev.handseal.grant.Spending;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;

/**
 * An allowed call whose ending no receipt has carried yet.
 *
 * @param links the hashes of the tokens that a release would refund; empty once it has
 */
record OpenCall(double seq, JsonArray links, Spending charge) {
  static OpenCall read(JsonValue value) {
    Members call = new Members("a stored call", value);
    return new OpenCall(
        call.whole("seq"), call.array("links"), Spending.read(call.json().get("charge")));
  }

  JsonObject json() {
    return JsonObject.builder()
        .put("charge", charge.json())
        .put("links", links)
        .whole("seq", seq)
        .build();
  }
}
