package dev.handseal.envelope;

import dev.handseal.BadInputException;
import dev.handseal.async.Task;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.KeyText;
import dev.handseal.port.Crypto;
import dev.handseal.port.Host;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP request that its envelope's sender signed as it arrived. Whose key that is, is for the
 * account to say.
 */
public final class VerifiedRequest {
  private final Envelope envelope;
  private final String signer;
  private final String nonce;
  private final String chain;
  private final boolean claimsApproval;

  private VerifiedRequest(
      Envelope envelope, String signer, String nonce, String chain, boolean claimsApproval) {
    this.envelope = envelope;
    this.signer = signer;
    this.nonce = nonce;
    this.chain = chain;
    this.claimsApproval = claimsApproval;
  }

  /** Checks the envelope against the request, or fails with {@link BadInputException}. */
  public static Task<VerifiedRequest> verify(
      Host host, String header, RequestFacts facts, String origin, double now) {
    return Task.start(
        () -> {
          Envelope envelope = new Envelope(host.parse(header));
          envelope.checkAddress(origin);
          envelope.checkTime(now, RequestFacts.LIFE_MS);
          Members content =
              new Members("the envelope", host.parse(envelope.body().content()))
                  .only("version method path query mediaType bodyHash tool chainHash approvedBy")
                  .matching(facts.json(host));
          String key = KeyText.publicKey(envelope.sender());
          return SenderKey.of(host, key)
              .check(envelope)
              .map(
                  signed -> {
                    return new VerifiedRequest(
                        envelope,
                        key,
                        host.sha256("envelope" + envelope.replayKey()),
                        facts.chain(),
                        content.has("approvedBy"));
                  });
        });
  }

  /** Refuses the request if its envelope has expired since it arrived. */
  public void checkTime(double now) {
    envelope.checkTime(now, RequestFacts.LIFE_MS);
  }

  /** Returns the public key that signed it. */
  public String signer() {
    return signer;
  }

  /** Returns the hash that an allowed call spends. */
  public String nonce() {
    return nonce;
  }

  /** Returns the JSON text of the grant chain, which is empty if it brings none. */
  public String chain() {
    return chain;
  }

  /** Returns whether the sender says that a person approved the call. That is only its word. */
  public boolean claimsApproval() {
    return claimsApproval;
  }

  /**
   * Returns the hash that an authenticator signs to approve this one request.
   *
   * @param amount what the server would charge for it
   */
  public String callHash(Crypto crypto, String user, @Nullable JsonValue amount) {
    return crypto.sha256(
        JsonObject.builder()
            .orNull("amount", amount)
            .text("nonce", nonce)
            .text("request", envelope.body().content())
            .text("user", user)
            .text("version", "handseal-call/1")
            .build()
            .canonical());
  }
}
