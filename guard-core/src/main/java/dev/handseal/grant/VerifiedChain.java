package dev.handseal.grant;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.json.JsonNumber;
import dev.handseal.key.VerifyingKey;
import java.util.ArrayList;
import java.util.List;

/** Tokens, root first, whose signatures have been checked. Only a verifier here makes one. */
public final class VerifiedChain {
  private final List<Token> links;

  VerifiedChain(List<Token> links) {
    this.links = links;
  }

  /** Verifies a chain of one link: a root that the key signed. Fails for any other token. */
  public static Task<VerifiedChain> verifyRoot(Token token, VerifyingKey key) {
    boolean isRoot =
        JsonNumber.whole(0).equals(token.json().get("delegationDepth"))
            && !token.json().has("parentTokenId");
    return key.verify(token.json())
        .map(
            signed -> {
              if (!signed || !isRoot) {
                throw new BadInputException(
                    signed ? "the grant is not a root" : "the grant's signature does not verify");
              }
              List<Token> links = new ArrayList<>(1);
              links.add(token);
              return new VerifiedChain(links);
            });
  }

  /** Returns whether every link covers a tool of this scope and method. */
  public boolean covers(String toolScope, boolean readOnly) {
    for (int i = 0; i < links.size(); i++) {
      if (!links.get(i).covers(toolScope, readOnly, links.size() - 1 - i)) {
        return false;
      }
    }
    return true;
  }

  public int length() {
    return links.size();
  }

  public Token link(int index) {
    return links.get(index);
  }

  /** Returns the last link, which names the chain in receipts and expires first. */
  public Token leaf() {
    return links.get(links.size() - 1);
  }
}
