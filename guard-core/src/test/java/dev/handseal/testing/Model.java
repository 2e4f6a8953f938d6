package dev.handseal.testing;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * The rules on held grants, as plainly as they can be put. It writes a random scenario, and says
 * how each call in it must come out.
 */
public final class Model {
  private static final List<String> SCOPES =
      List.of("money/*", "money/pay", "money/wire", "**", "data/*");
  private static final List<String> AMOUNTS =
      List.of("0", "0.1", "0.2", "1", "2.5", "3", "7", "11", "-1");
  private static final String TOOLS =
      "[{'name':'pay','description':'','scope':'money/pay','limit':{'field':'cents','max':10}},"
          + "{'name':'wire','description':'','scope':'money/wire','limit':{'field':'cents','max':10}}]";
  private static final BigDecimal TOOL_LIMIT = BigDecimal.TEN;

  private static final class Held {
    String scope;
    long expiresAt;
    BigDecimal left;
    BigDecimal perCall;
    int callsLeft;
    boolean revoked;
    boolean expired;
  }

  private final Random random;
  private final List<Held> grants = new ArrayList<>();
  private final Set<String> nonces = new HashSet<>();
  private final List<String> steps = new ArrayList<>();
  private long now;

  private Model(long seed) {
    random = new Random(seed);
  }

  public static Scenario scenario(long seed) {
    Model model = new Model(seed);
    for (int i = 0; i < 60; i++) {
      model.step();
    }
    return new Scenario(
        Fixtures.json(
            "{'name':'random" + seed + "','tools':" + TOOLS + ",'steps':" + model.steps + "}"));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void step() {
    int kind = random.nextInt(20);
    if (kind < 3) {
      int by = random.nextInt(6000) - 2000;
      now += by;
      steps.add("{'advance':" + by + "}");
      return;
    }
    // Once the guard has seen a grant's end, no clock brings it back.
    grants.forEach(grant -> grant.expired |= now >= grant.expiresAt);
    if (kind < 6) {
      grant();
    } else if (kind < 7 && !grants.isEmpty()) {
      Held grant = any(grants);
      steps.add("{'revoke':" + grants.indexOf(grant) + ",'known':" + isLive(grant) + "}");
      grant.revoked = true;
    } else {
      call();
    }
  }

  private void grant() {
    Held grant = new Held();
    // No two end together, which would leave the choice to their ids.
    long life = (1 + random.nextInt(9)) * 1000L;
    while (endsAt(now + life)) {
      life++;
    }
    grant.scope = any(SCOPES);
    grant.expiresAt = now + life;
    grant.left = new BigDecimal(any(List.of("0.3", "5", "20")));
    grant.perCall = new BigDecimal(any(List.of("2.5", "100")));
    grant.callsLeft = any(List.of(2, 100));
    grants.add(grant);
    steps.add(
        "{'grant':{'subject':'agent','scopes':['%s'],'ttlMs':%s,'caps':{'cents':%s},'perCall':{'cents':%s},'maxCalls':%s}}"
            .formatted(grant.scope, life, grant.left, grant.perCall, grant.callsLeft));
  }

  private boolean endsAt(long time) {
    return grants.stream().anyMatch(grant -> grant.expiresAt == time);
  }

  private static boolean isLive(Held grant) {
    return !grant.revoked && !grant.expired;
  }

  private void call() {
    String tool = any(List.of("pay", "wire"));
    BigDecimal cents = new BigDecimal(any(AMOUNTS));
    String nonce = random.nextInt(4) == 0 ? "n" + random.nextInt(2) : null;
    String handler = any(List.of("return", "return", "throw", "release"));
    List<Held> covering =
        grants.stream()
            .filter(grant -> List.of("money/*", "**", "money/" + tool).contains(grant.scope))
            .sorted(Comparator.comparing(grant -> grant.expiresAt))
            .toList();
    Optional<Held> payer =
        covering.stream()
            .filter(
                grant ->
                    isLive(grant)
                        && grant.callsLeft > 0
                        && cents.compareTo(grant.left.min(grant.perCall).min(TOOL_LIMIT)) <= 0)
            .findFirst();
    String outcome;
    if (covering.stream().noneMatch(Model::isLive)) {
      outcome = "'" + lack(covering) + "'";
    } else if (cents.signum() >= 0 && nonces.contains(tool + nonce)) {
      outcome = "'replayed-call'";
    } else if (cents.signum() < 0 || payer.isEmpty()) {
      outcome = "'limit-exceeded'";
    } else {
      outcome =
          (handler.equals("throw") ? "'threw'" : "'allowed'")
              + ",'grant':"
              + grants.indexOf(payer.get());
      if (nonce != null) {
        nonces.add(tool + nonce);
      }
      if (!handler.equals("release")) {
        payer.get().left = payer.get().left.subtract(cents);
        payer.get().callsLeft--;
      }
    }
    steps.add(
        "{'call':'%s','input':{'cents':%s%s},'handler':'%s','expect':%s}"
            .formatted(
                tool,
                cents,
                nonce == null ? "" : ",'__7h3_nonce':'" + nonce + "'",
                handler,
                outcome));
  }

  private String lack(List<Held> covering) {
    if (covering.isEmpty()) {
      return grants.stream().anyMatch(Model::isLive) ? "scope-not-covered" : "no-active-grant";
    }
    return covering.get(covering.size() - 1).revoked ? "grant-revoked" : "grant-expired";
  }
}
