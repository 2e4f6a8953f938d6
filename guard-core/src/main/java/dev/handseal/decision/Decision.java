package dev.handseal.decision;

import dev.handseal.grant.Spending;
import dev.handseal.grant.VerifiedChain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the rules say of one call. */
public sealed interface Decision {
  /**
   * The call may run. A public tool needs no grant.
   *
   * @param tallies the keys of what is charged: every link of the grant, and any site's ceiling
   */
  record Allow(@Nullable VerifiedChain grant, Spending charge, List<String> tallies)
      implements Decision {
    /** Allows a call that is charged to nothing. */
    public static Allow free() {
      return new Allow(null, Spending.oneCall(), new ArrayList<>());
    }
  }

  /**
   * The call may not run.
   *
   * @param hint the agent's next step, where it is not the usual one for the reason
   */
  record Refuse(Reason reason, String detail, @Nullable String hint) implements Decision {
    public Refuse(Reason reason, String detail) {
      this(reason, detail, null);
    }
  }

  /** Grant and input are in order, and the rest depends on the site's own amount. */
  record NeedsAmount() implements Decision {}
}
