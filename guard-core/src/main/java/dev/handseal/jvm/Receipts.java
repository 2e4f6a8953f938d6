package dev.handseal.jvm;

import static dev.handseal.jvm.JvmHost.await;

import dev.handseal.account.ReceiptLog;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import java.util.List;

/** One account's chain of receipts. {@link ChainCheck} verifies what it gives. */
public final class Receipts {
  private final ReceiptLog log;

  Receipts(ReceiptLog log) {
    this.log = log;
  }

  /** Returns every receipt that has not been pruned, oldest first. */
  public List<Receipt> all() {
    return await(log.all()).items().stream()
        .map(receipt -> new Receipt(new Members("a stored receipt", receipt).json()))
        .toList();
  }

  /** Signs the chain's length and head. Kept elsewhere, it shows a cut tail or a rollback. */
  public JsonObject checkpoint() {
    return await(log.checkpoint());
  }

  /** Returns {@code {version, from?, receipts, checkpoint}}. */
  public JsonObject export() {
    return await(log.export());
  }

  /** Drops the receipts before a checkpoint of this chain, and returns how many it dropped. */
  public int prune(JsonValue checkpoint) {
    return await(log.prune(checkpoint));
  }
}
