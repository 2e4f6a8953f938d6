package dev.handseal.ledger;

import dev.handseal.grant.Spending;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;

/**
 * An allowed call whose ending no receipt has carried yet.
 *
 * @param links the hashes of the tokens that a release would refund; empty once it has
 */
record OpenCall(double seq, double startedAt, JsonArray links, Spending charge) {
  static OpenCall read(JsonValue value) {
    Members call = new Members("a stored call", value);
    return new OpenCall(
        call.whole("seq"),
        call.whole("startedAt"),
        call.array("links"),
        Spending.read(call.json().get("charge")));
  }

  String text() {
    return "{\"charge\":"
        + charge.text()
        + ",\"links\":"
        + links
        + ",\"seq\":"
        + JsonNumber.whole(seq)
        + ",\"startedAt\":"
        + JsonNumber.whole(startedAt)
        + "}";
  }
}
