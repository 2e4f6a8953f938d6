package dev.handseal.jvm;

import static dev.handseal.jvm.JvmHost.await;

import dev.handseal.BadInputException;
import dev.handseal.account.Account;
import dev.handseal.account.Events;
import dev.handseal.account.GrantStatus;
import dev.handseal.async.Task;
import dev.handseal.grant.Spending;
import dev.handseal.guard.Caller;
import dev.handseal.guard.Gate;
import dev.handseal.guard.GuardedTool;
import dev.handseal.guard.Manner;
import dev.handseal.guard.Outcome;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.key.Identity;
import dev.handseal.ledger.Setting;
import dev.handseal.manifest.Standing;
import dev.handseal.manifest.VerifiedManifest;
import dev.handseal.store.MemoryStore;
import dev.handseal.store.Store;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides each call to its tools, and stores a signed receipt before any handler runs.
 *
 * <pre>{@code
 * Guard guard = Guard.builder("ledger.example").build();
 * guard.register(
 *     Tool.builder("pay", "Pay an invoice.")
 *         .scope("money/pay")
 *         .limit("cents")
 *         .handler(call -> bank.pay(call.amount())));
 * guard.grant(Grant.to("agent").scope("money/*").cap("cents", 50_00));
 * Result result = guard.invoke("pay", Map.of("cents", 47_50));
 * }</pre>
 *
 * <p>A guard is safe for many threads. Handlers run on the calling thread, under no lock.
 */
public final class Guard {
  /** What a guard shares with its views of other accounts. */
  private record Site(
      Setting setting, Gate gate, Identity key, Events events, Predicate<Confirmation> onConfirm) {}

  private final Site site;
  private final Account account;

  private Guard(Site site, String account) {
    this.site = site;
    this.account = new Account(site.setting, account, () -> Task.of(site.key), site.events);
  }

  /** Starts a guard for the origin, which is the issuer of its grants. */
  public static Builder builder(String origin) {
    return new Builder(origin);
  }

  /**
   * Returns a view with the same tools and key, but this account's own grants, totals and receipts.
   * Views of one account agree with each other; one that is kept reads the store less.
   */
  public Guard forAccount(String name) {
    return new Guard(site, name);
  }

  /** Adds a tool. A name that is taken, or a schema that cannot be judged in full, is refused. */
  public void register(Tool tool) {
    GuardedTool guarded =
        new GuardedTool(
            site.setting.host(),
            Manner.standard(),
            tool.json,
            new JavaCode(tool, site.onConfirm),
            false);
    await(guarded.prepare());
    site.gate.register(guarded);
  }

  /**
   * Decides a call and, if it is allowed, runs the handler.
   *
   * <p>What the handler throws is thrown from here: as it is if unchecked, and otherwise as the
   * cause of a {@link java.util.concurrent.CompletionException}.
   *
   * @param input a JSON object, map, record or bean
   */
  public Result invoke(String tool, Object input) {
    return call(tool, limits -> Json.of(input, limits));
  }

  /** Like {@link #invoke}, for input that is still JSON text. Malformed text is a refusal. */
  public Result invokeJson(String tool, String input) {
    return call(tool, limits -> Json.parse(input, limits));
  }

  private Result call(String tool, Function<JsonLimits, JsonValue> input) {
    Outcome outcome =
        await(site.gate.call(account, tool, site.gate.find(tool), new Blocking(input)));
    if (outcome instanceof Outcome.Refused refused) {
      return new Result.Refused(refused.reason(), refused.detail(), refused.receiptId());
    }
    Outcome.Ran ran = (Outcome.Ran) outcome;
    return new Result.Allowed(
        ((JavaCode.Returned) ran.output()).value(),
        Optional.ofNullable(ran.inert()),
        ran.receiptId());
  }

  /** Signs and stores a grant, which serves every later call that it covers. */
  public Grant grant(Grant.Request request) {
    return grant(request.json());
  }

  /** Like {@link #grant(Grant.Request)}, for a request in the form that JavaScript gives it. */
  public Grant grant(JsonValue request) {
    return new Grant(new GrantStatus(await(account.grant(request)), Spending.none()));
  }

  /** Ends a grant, and returns whether it was active. */
  public boolean revoke(String grantId) {
    return await(account.revoke(Objects.requireNonNull(grantId, "grantId"))) > 0;
  }

  /** Ends every grant, and returns how many were active. */
  public int revokeAll() {
    return await(account.revoke(null));
  }

  /** Returns the grants that are neither expired nor revoked, soonest expiry first. */
  public List<Grant> activeGrants() {
    return await(account.activeGrants()).stream().map(Grant::new).toList();
  }

  public Receipts receipts() {
    return new Receipts(account.receipts());
  }

  /** Returns the key that grants and receipts verify under, as SPKI in base64url. */
  public String publicKey() {
    return site.key.verifying().text();
  }

  /** Returns the tools with their effective terms, ready for {@link Manifests#sign}. */
  public JsonArray toolTable() {
    return await(site.gate.toolTable(List.of()));
  }

  /** A caller that waits for its answer, and so never cancels. */
  private record Blocking(Function<JsonLimits, JsonValue> source) implements Caller {
    @Override
    public JsonValue input(JsonLimits limits) {
      return source.apply(limits);
    }

    @Override
    public boolean canPresentTicket() {
      return true;
    }

    @Override
    public boolean cancelled() {
      return false;
    }

    @Override
    public Task<Boolean> cancellation() {
      return new Task<>();
    }
  }

  /** A guard's options. The defaults are a new key, memory storage and the system's clock. */
  public static final class Builder {
    private final String origin;
    private JvmHost host = JvmHost.DEFAULT;
    private @Nullable KeyPair key;
    private @Nullable String keyId;
    private @Nullable Store store;
    private Clock clock = Clock.systemUTC();
    private Standing manifest = Standing.off();
    private Predicate<Confirmation> onConfirm = nobodyToAsk -> false;
    private Consumer<JsonObject> listener = event -> {};

    private Builder(String origin) {
      if (origin.isEmpty()) {
        throw new BadInputException("the origin must not be empty");
      }
      this.origin = origin;
    }

    /** Sets the key that signs grants and receipts. */
    public Builder key(KeyPair key) {
      this.key = key;
      return this;
    }

    /** Sets the name that the key signs under. */
    public Builder keyId(String keyId) {
      this.keyId = keyId;
      return this;
    }

    /** Sets where grants, charges and receipts are kept. Its methods must block until done. */
    public Builder store(Store store) {
      this.store = store;
      return this;
    }

    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    /** Replaces the random part of grant and chain ids, so that a test's bytes repeat. */
    public Builder predictableIds(Supplier<String> ids) {
      host = new JvmHost(ids);
      return this;
    }

    /** Runs no tool that this manifest does not list as it stands, and takes terms from it. */
    public Builder manifest(VerifiedManifest verified) {
      manifest = Standing.verified(verified.requireOrigin(origin));
      return this;
    }

    /** Sets who is asked about a tool that needs confirmation. Without it, the answer is no. */
    public Builder onConfirm(Predicate<Confirmation> onConfirm) {
      this.onConfirm = onConfirm;
      return this;
    }

    /** Sets who hears the guard's events. What it throws is logged and changes nothing. */
    public Builder onEvent(Consumer<JsonObject> listener) {
      this.listener = listener;
      return this;
    }

    /** Returns the guard, for the account with no name. */
    public Guard build() {
      KeyPair pair = key == null ? KeyPair.generate() : key;
      Identity identity =
          Identity.of(host, host.signer(pair.privateKey()), pair.publicKey(), keyId);
      Setting setting =
          new Setting(host, store == null ? new MemoryStore(host) : store, clock::millis, origin);
      Events events = contained(listener);
      Task<Standing> standing = Task.of(manifest);
      Gate gate = new Gate(setting, events, () -> standing);
      return new Guard(new Site(setting, gate, identity, events, onConfirm), "");
    }

    private static Events contained(Consumer<JsonObject> listener) {
      return event -> {
        try {
          listener.accept(event);
        } catch (RuntimeException thrown) {
          System.getLogger(Guard.class.getName())
              .log(Level.WARNING, "An event listener threw", thrown);
        }
      };
    }
  }
}
