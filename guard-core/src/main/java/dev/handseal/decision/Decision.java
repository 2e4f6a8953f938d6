package dev.handseal.decision;

import dev.handseal.grant.Spending;
import dev.handseal.grant.VerifiedChain;
import org.jspecify.annotations.Nullable;

/** What the rules say of one call. */
public sealed interface Decision {
  /** The call may run, and every link of the grant is charged. A public tool needs no grant. */
  record Allow(@Nullable VerifiedChain grant, Spending charge) implements Decision {}

  /** The call may not run. */
  record Refuse(Reason reason, String detail) implements Decision {}

  /** Grant and input are in order, and the rest depends on the site's own amount. */
  record NeedsAmount() implements Decision {}
}
