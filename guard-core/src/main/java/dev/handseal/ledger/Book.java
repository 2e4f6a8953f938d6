package dev.handseal.ledger;

import dev.handseal.Table;
import dev.handseal.async.Task;
import dev.handseal.decision.Decision;
import dev.handseal.decision.Usage;
import dev.handseal.grant.Candidates;
import dev.handseal.grant.Spending;
import dev.handseal.grant.Token;
import dev.handseal.grant.VerifiedChain;
import dev.handseal.json.JsonArray;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.Identity;
import dev.handseal.port.Host;
import dev.handseal.receipt.CallRecord;
import dev.handseal.receipt.Checkpoint;
import dev.handseal.receipt.Ending;
import dev.handseal.receipt.Position;
import dev.handseal.store.Change;
import dev.handseal.store.Store;
import dev.handseal.tool.Policy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A ledger in memory, as the steps of one transaction see and change it. Nothing done here counts
 * until the transaction commits, and a book whose transaction fails is thrown away.
 */
public final class Book implements Usage {
  public static final double DAY_MS = 24 * 3_600_000;
  private static final int HASH_LENGTH = 64;

  final String id;
  final Grants grants;
  private final Host host;
  private final Store store;
  private final Identity identity;
  private final Head head;

  private Change change;
  private boolean changed;
  private double sweepAt;
  private @Nullable String revocationNote;
  private Table<Boolean> spentNonces = new Table<>();

  /** Endings that have been noted and await a receipt, and the calls that have none yet. */
  private final List<JsonValue> endings = new ArrayList<>();

  private List<OpenCall> unended = new ArrayList<>();
  private final List<String> endingNotes = new ArrayList<>();

  /** The grants that this transaction sweeps. A released call leaves no charge, so all are kept. */
  private final List<Token> spentGrants = new ArrayList<>();

  Book(
      Host host,
      Store store,
      String id,
      Identity identity,
      Head head,
      Grants grants,
      @Nullable String storedHead) {
    this.host = host;
    this.store = store;
    this.id = id;
    this.identity = identity;
    this.head = head;
    this.grants = grants;
    this.change = new Change(storedHead);
  }

  /** Returns the key of the note that holds the ending of a receipt's call. */
  static String noteKey(String chainId, double seq) {
    return chainId + ":" + (int) seq;
  }

  /** Returns the head that the store held when this book was last read or committed. */
  @Nullable String storedHead() {
    return change.expectedHead;
  }

  /** Looks for the endings that other processes noted, and returns this book. */
  Book withOthersNotes() {
    if (!head.open.isEmpty()) {
      store.notes().recall(head.chainId);
    }
    return this;
  }

  /** Starts a transaction whose calls carry these nonces. */
  Task<Boolean> begin(double now, List<String> nonces) {
    change.now = now;
    change.noncesExpireAt = now + DAY_MS;
    change.firstSeq = head.position.length();
    if (now >= sweepAt) {
      // A day late, so that an agent is told for a while that its grant has expired.
      sweep(now - DAY_MS);
      sweepAt = now + DAY_MS / 24;
    }
    grants.expire(now, this::write);
    collectEndings(now);
    revocationNote = store.notes().get(id);
    for (int at = 0;
        revocationNote != null && at + HASH_LENGTH <= revocationNote.length();
        at += HASH_LENGTH) {
      markRevoked(revocationNote.substring(at, at + HASH_LENGTH));
    }
    return (nonces.isEmpty() ? Task.of(nonces) : store.spent(id, nonces, now))
        .map(
            spent -> {
              spentNonces = spentNonces.size() == 0 ? spentNonces : new Table<>();
              for (String nonce : spent) {
                spentNonces.put(nonce, true);
              }
              return true;
            });
  }

  private void sweep(double before) {
    head.sweptTo = Math.max(head.sweptTo, grants.sweep(before, change.dropped, spentGrants));
    changed |= !change.dropped.isEmpty();
  }

  /** Sweeps all that has expired, without the day's grace, if there are this many tallies. */
  public void makeRoom(int tallies, double now) {
    if (grants.tallies.size() >= tallies) {
      sweep(now);
    }
  }

  /** Finds the endings noted since the last transaction, and refunds the released calls. */
  private void collectEndings(double now) {
    endings.clear();
    unended = new ArrayList<>();
    endingNotes.clear();
    for (int i = 0; i < head.open.size(); i++) {
      OpenCall call = head.open.get(i);
      String key = noteKey(head.chainId, call.seq());
      Ending ending = Ending.read(store.notes().get(key));
      if (ending == null) {
        // After a day its page has died, and its ending stays unknown.
        if (now < call.startedAt() + DAY_MS) {
          unended.add(call);
        }
        continue;
      }
      endings.add(ending.json(call.seq()));
      endingNotes.add(key);
      if (ending.outcome().equals(Ending.RELEASED) && call.charges().size() > 0) {
        charge(call, true);
        head.open.set(i, new OpenCall(call.seq(), call.startedAt(), JsonObject.empty()));
      }
    }
  }

  /** Stores what the steps changed. Answers false if another writer came first. */
  Task<Boolean> commit() {
    if (!changed) {
      return Task.done();
    }
    change.head = head.nextRevision();
    return (spentGrants.isEmpty()
            ? store.commit(id, change)
            : Task.each(spentGrants, this::keepApart).then(kept -> store.commit(id, change)))
        .map(
            committed -> {
              if (committed) {
                for (int i = 0; !change.receipts.isEmpty() && i < endingNotes.size(); i++) {
                  store.notes().remove(endingNotes.get(i));
                }
                if (revocationNote != null) {
                  store.notes().remove(id);
                }
                spentGrants.clear();
                change = new Change(change.head);
                changed = false;
              }
              return committed;
            });
  }

  private Task<?> keepApart(Token grant) {
    Change record = new Change(null);
    record.head = grant.json().canonical();
    return store.commit(archive(grant.id()), record);
  }

  public Identity identity() {
    return identity;
  }

  /** Returns every grant that this account has issued, soonest expiry first. */
  public List<VerifiedChain> issued() {
    return grants.issued;
  }

  /** Returns the grants that serve a call which presents none, soonest expiry first. */
  public Candidates held() {
    return grants.candidates;
  }

  @Override
  public Spending spending(Token token) {
    Tally tally = find(token.hash());
    return tally == null ? Spending.none() : tally.spending;
  }

  @Override
  public boolean isRevoked(Token token) {
    Tally tally = find(token.hash());
    return tally != null && tally.revoked;
  }

  @Override
  public boolean hasExpired(Token token) {
    Tally tally = find(token.hash());
    return tally != null && tally.expired;
  }

  @Override
  public boolean isSpent(String nonce) {
    return spentNonces.has(nonce);
  }

  @Override
  public boolean reaches(Token root, Policy tool) {
    JsonObject form = tool.form();
    return form == null
        || !(value(root.hash() + tool.definition().name()) instanceof JsonArray forms)
        || forms.contains(form);
  }

  @Override
  public boolean holdsForgery() {
    return grants.holdsForgery;
  }

  public @Nullable Tally find(String key) {
    return grants.tallies.get(key);
  }

  public List<Tally> tallies() {
    return grants.tallies.values();
  }

  /** Returns the tally with this key. A new one is stored once it is charged or revoked. */
  public Tally tally(String key, String id, double until) {
    return grants.tally(key, id, until);
  }

  public @Nullable JsonValue value(String name) {
    Tally tally = find(name);
    return tally == null ? null : tally.value;
  }

  /** Keeps a value for as long as the ledger. */
  public void keep(String name, JsonValue value) {
    keep(tally(name, "", Tally.NEVER), value);
  }

  public void keep(Tally tally, JsonValue value) {
    tally.value = value;
    write(tally);
  }

  /** Returns the text, or its hash if it is longer than that. */
  public String shortName(String text) {
    return text.length() > HASH_LENGTH ? host.sha256(text) : text;
  }

  /** Returns where a grant is kept once it has been swept, for the receipts that name it. */
  public String archive(String grantId) {
    return "grant:" + id + grantId;
  }

  public void drop(String name) {
    changed |= grants.tallies.remove(name) && change.dropped.add(name);
  }

  public double sweptTo() {
    return head.sweptTo;
  }

  public double revokedBefore() {
    return head.revokedBefore;
  }

  /** Revokes the roots that were signed elsewhere up to this time, seen here or not. */
  public void revokeOthers(double now) {
    head.revokedBefore = Math.max(head.revokedBefore, now + 1);
    changed = true;
  }

  public void issue(VerifiedChain grant) {
    write(grants.add(grant));
  }

  /**
   * Revokes a token, and says so at once in a note. A busy tab can win every race to commit, and
   * then it is that tab which stores the revocation.
   */
  public void revoke(String key) {
    revocationNote = (revocationNote == null ? "" : revocationNote) + key;
    store.notes().put(id, revocationNote);
    markRevoked(key);
  }

  private void markRevoked(String key) {
    Tally tally = tally(key, "", Tally.NEVER);
    if (!tally.revoked) {
      tally.revoked = true;
      write(tally);
    }
  }

  /** Signs the next receipt. If the call is allowed, also charges it and spends its nonces. */
  public Task<JsonObject> append(
      CallRecord call, Decision.@Nullable Allow allowed, List<String> nonces, double now) {
    JsonObject unsigned = call.receipt(head.chainId, head.position, now, endings);
    endings.clear();
    head.open = unended;
    if (allowed != null) {
      OpenCall open = new OpenCall(head.position.length(), now, allowed.charges());
      head.open.add(open);
      charge(open, false);
      for (String nonce : nonces) {
        change.nonces.add(nonce);
        spentNonces.put(nonce, true);
      }
    }
    changed = true;
    return identity
        .signing()
        .sign(unsigned)
        .map(
            receipt -> {
              head.extend(host, receipt);
              change.receipts.add(receipt.canonical());
              return receipt;
            });
  }

  private void charge(OpenCall call, boolean refund) {
    for (int i = 0; i < call.charges().size(); i++) {
      Tally tally = find(call.charges().name(i));
      if (tally != null && call.charges().value(i) instanceof JsonObject amounts) {
        tally.spending = tally.spending.after(new Spending(1, amounts), refund);
        write(tally);
      }
    }
  }

  private void write(Tally tally) {
    change.grants.put(tally.key, tally.text());
    changed = true;
  }

  /**
   * Signs where the chain stands. It shows the endings that await a receipt but leaves them for
   * that receipt, since nobody has to keep a checkpoint.
   */
  public Task<Checkpoint> checkpoint(double now) {
    // A new ledger's chainId must outlast the checkpoint that names it.
    changed |= storedHead() == null;
    return Checkpoint.sign(
        identity.signing(), head.chainId, firstKept(), head.position, now, endings);
  }

  /** Returns the {@code seq} of the first receipt that has not been pruned. */
  public double firstKept() {
    return head.from == null ? 0 : new Members("the stored checkpoint", head.from).whole("length");
  }

  /** Returns the endings that have been noted and that no receipt carries yet. */
  public List<JsonValue> waitingEndings() {
    return endings;
  }

  public String chainId() {
    return head.chainId;
  }

  public Position position() {
    return head.position;
  }

  /** Returns the checkpoint at which the kept receipts begin, or null if none was dropped. */
  public @Nullable JsonValue prunedAt() {
    return head.from;
  }

  /** Reads the stored receipts in a range of {@code seq}. For a step that runs alone. */
  public Task<List<JsonValue>> receipts(double from, double to) {
    return store
        .receipts(id, from, to)
        .map(
            texts -> {
              // Another tab may have pruned since this book was read; a commit would find out.
              changed |= texts.size() < to - from;
              List<JsonValue> receipts = new ArrayList<>();
              for (String text : texts) {
                receipts.add(host.parse(text));
              }
              return receipts;
            });
  }

  /** Drops the receipts that the checkpoint vouches for. */
  public void prune(Checkpoint checkpoint) {
    head.from = checkpoint.json();
    change.pruneBelow = checkpoint.position().length();
    changed = true;
  }
}
