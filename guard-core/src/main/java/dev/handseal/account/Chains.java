package dev.handseal.account;

import dev.handseal.BadInputException;
import dev.handseal.Table;
import dev.handseal.async.Task;
import dev.handseal.grant.Chain;
import dev.handseal.grant.GrantId;
import dev.handseal.grant.PresentedChain;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.key.VerifyingKey;
import dev.handseal.ledger.Book;
import dev.handseal.ledger.Setting;
import dev.handseal.port.Host;
import java.util.ArrayList;
import java.util.List;

/** The chains that were presented to one account, each verified once while it is remembered. */
public final class Chains {
  /** The text that is remembered. Past it, all is forgotten. */
  private static final int MAX_CHARS = 1 << 16;

  private final Setting setting;
  private final String account;
  private Table<PresentedChain> known = new Table<>();
  private int chars;

  Chains(Setting setting, String account) {
    this.setting = setting;
    this.account = account;
  }

  /** Gives the verified chain, or fails with {@link BadInputException}. For a ledger's step. */
  public Task<PresentedChain> verified(JsonValue given, Book book) {
    String text = given instanceof JsonString string ? string.value() : given.toString();
    VerifyingKey own = book.identity().verifying();
    PresentedChain seen = known.get(text);
    if (seen != null && (seen.rootKey().equals(own.text()) || enrolled(book).has(seen.rootKey()))) {
      return Task.of(seen);
    }
    Host host = setting.host();
    Chain chain = new Chain(host, given);
    List<VerifyingKey> roots = new ArrayList<>();
    for (String key : enrolled(book).named("" + chain.root().json().text("keyId"))) {
      roots.add(new VerifyingKey(host, key));
    }
    if (!GrantId.isOfAnother(host, chain.root().id(), account)) {
      roots.add(own);
    }
    return PresentedChain.verify(host, chain, setting.origin(), roots, setting.trust().peerKeys())
        .map(verified -> remember(text, verified));
  }

  private EnrolledKeys enrolled(Book book) {
    return setting.trust().enrolledRoots()
        ? EnrolledKeys.of(book)
        : new EnrolledKeys(JsonObject.empty());
  }

  private PresentedChain remember(String text, PresentedChain verified) {
    if (text.length() <= MAX_CHARS) {
      chars += text.length();
      if (chars > MAX_CHARS) {
        known = new Table<>();
        chars = text.length();
      }
      known.put(text, verified);
    }
    return verified;
  }
}
