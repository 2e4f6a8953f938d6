package dev.handseal.bench;

import java.time.Duration;
import java.util.List;
import org.biscuitsec.biscuit.crypto.KeyPair;
import org.biscuitsec.biscuit.crypto.PublicKey;
import org.biscuitsec.biscuit.datalog.RunLimits;
import org.biscuitsec.biscuit.token.Biscuit;
import org.biscuitsec.biscuit.token.Policy;
import org.biscuitsec.biscuit.token.builder.Fact;
import org.biscuitsec.biscuit.token.builder.Term;
import org.biscuitsec.biscuit.token.builder.parser.Parser;

/**
 * Biscuit as a server would use it, with its policy parsed once and its facts built without
 * parsing.
 */
final class BiscuitPeer {
  private static final RunLimits LIMITS = new RunLimits(1000, 100, Duration.ofSeconds(10));
  private static final String EXPIRY = "check if time($now), $now < 2999-01-01T00:00:00Z";
  private static final String AMOUNT = "check if cents($cents), $cents <= 5000";
  private static final String SCOPE = "check if scope($scope), $scope.starts_with(\"money/\")";

  private final KeyPair root = new KeyPair();
  private final PublicKey rootKey = root.public_key();
  private final Policy allow = Parser.policy("allow if true").get()._2;
  private final Fact scope = new Fact("scope", List.of(new Term.Str("money/pay")));
  private final Fact cents = new Fact("cents", List.of(new Term.Integer(1250)));

  String issue(int blocks) throws Exception {
    Biscuit token =
        Biscuit.builder(root)
            .add_authority_check(SCOPE)
            .add_authority_check(AMOUNT)
            .add_authority_check(EXPIRY)
            .build();
    for (int i = 1; i < blocks; i++) {
      token =
          token.attenuate(
              token.create_block().add_check(SCOPE).add_check(AMOUNT).add_check(EXPIRY));
    }
    return token.serialize_b64url();
  }

  Biscuit verify(String text) throws Exception {
    return Biscuit.from_b64url(text, rootKey);
  }

  /** Throws unless the call is allowed. */
  Long authorize(Biscuit token) throws Exception {
    return token
        .authorizer()
        .add_fact(scope)
        .add_fact(cents)
        .set_time()
        .add_policy(allow)
        .authorize(LIMITS);
  }
}
