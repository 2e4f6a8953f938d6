package dev.handseal.ledger;

import dev.handseal.async.Task;
import dev.handseal.json.JsonNumber;
import dev.handseal.json.JsonObject;
import dev.handseal.json.Members;
import dev.handseal.key.Identity;
import dev.handseal.port.Host;
import dev.handseal.receipt.Ending;
import dev.handseal.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one account's steps in order, each inside a transaction.
 *
 * <p>Steps that are waiting together share a transaction. They run against the book that the last
 * one left; if the store has moved on since, the commit fails, and they run again on what it now
 * holds. So a step may run more than once, and must touch nothing but the book.
 */
public final class Ledger {
  private static final int MAX_BATCH = 128;

  private static final class Step<T> {
    final Function<Book, Task<T>> work;
    final boolean alone;
    final @Nullable List<String> nonces;
    final Task<T> result = new Task<>();
    Task<T> latest = result;

    /** Only a call's step has a list of nonces. */
    Step(Function<Book, Task<T>> work, boolean alone, @Nullable List<String> nonces) {
      this.work = work;
      this.alone = alone;
      this.nonces = nonces;
    }

    Task<?> run(Book book) {
      latest = work.apply(book);
      return latest;
    }

    void deliver() {
      latest.forward(result);
    }
  }

  private final Setting setting;
  private final String account;
  private final Supplier<Task<Identity>> keys;
  private List<Step<?>> queue = new ArrayList<>();
  private final Object queueLock = new Object();
  private int taken;
  private boolean running;
  private @Nullable Book book;

  /** Whether {@link #book} matches what the store last confirmed. */
  private boolean trusted;

  /** The head that the last commit expected in vain. Finding it again would repeat for ever. */
  private @Nullable String overtaken;

  /**
   * The key is asked for again whenever the store is read, since the store may have been cleared.
   */
  public Ledger(Setting setting, String account, Supplier<Task<Identity>> keys) {
    this.setting = setting;
    this.account = account;
    this.keys = keys;
  }

  /**
   * Queues a step, and gives its result once all that it changed is stored.
   *
   * @param alone true for a step that may change nothing, or may fail: it gets a transaction of its
   *     own, on a book just read from the store
   */
  public <T> Task<T> submit(boolean alone, Function<Book, Task<T>> work) {
    return enqueue(new Step<>(work, alone, null), false);
  }

  /** Queues a call's step, which may ask whether these nonces are spent. */
  public <T> Task<T> submitCall(boolean alone, List<String> nonces, Function<Book, Task<T>> work) {
    return enqueue(new Step<>(work, alone, nonces), false);
  }

  /** Queues a step to run alone, and ahead of the calls that are waiting. */
  public <T> Task<T> submitUrgently(Function<Book, Task<T>> work) {
    return enqueue(new Step<>(work, true, null), true);
  }

  /**
   * A thread queues its step first and then waits its turn, so the thread that has the turn commits
   * the steps of all that wait. Each finds its own result settled, and goes on from there itself.
   */
  private <T> Task<T> enqueue(Step<T> step, boolean urgent) {
    Host host = setting.host();
    host.exclusively(
        queueLock,
        () -> {
          int place = queue.size();
          while (urgent && place > taken && queue.get(place - 1).nonces != null) {
            place--;
          }
          queue.add(place, step);
          return step;
        });
    return host.exclusively(
        this,
        () -> {
          if (!running && !step.result.settled()) {
            running = true;
            Task.repeat(this::runBatch);
          }
          return step.result;
        });
  }

  /** Notes how the call of this receipt ended. A released charge is given back soon after. */
  public void note(JsonObject receipt, Ending ending) {
    Members members = new Members("a receipt", receipt);
    String key = Book.noteKey(members.text("chainId"), members.whole("seq"));
    setting.store().notes().put(key, ending.note());
    if (ending.outcome().equals(Ending.RELEASED)) {
      submit(true, refunded -> Task.done());
    }
  }

  /** Runs the next transaction, and answers whether there was one. */
  private Task<Boolean> runBatch() {
    List<Step<?>> batch = setting.host().exclusively(queueLock, this::takeBatch);
    running = !batch.isEmpty();
    return running
        ? Task.repeat(
                () ->
                    overtaken == null || book == null
                        ? transact(batch)
                        : setting.store().inTurn(book.id, () -> transact(batch)))
            .then(committed -> finish(batch, null), failure -> finish(batch, failure))
        : Task.of(false);
  }

  private List<Step<?>> takeBatch() {
    List<Step<?>> batch = new ArrayList<>();
    while (taken < queue.size()
        && batch.size() < MAX_BATCH
        && (batch.isEmpty() || (!batch.get(0).alone && !queue.get(taken).alone))) {
      batch.add(queue.get(taken++));
    }
    if (taken * 2 >= queue.size()) {
      List<Step<?>> waiting = new ArrayList<>();
      for (int i = taken; i < queue.size(); i++) {
        waiting.add(queue.get(i));
      }
      queue = waiting;
      taken = 0;
    }
    return batch;
  }

  private Task<Boolean> finish(List<Step<?>> batch, @Nullable Throwable failure) {
    for (Step<?> step : batch) {
      if (failure == null) {
        step.deliver();
      } else {
        step.result.reject(failure);
      }
    }
    return Task.done();
  }

  /** Makes one attempt, and answers whether another is needed. */
  private Task<Boolean> transact(List<Step<?>> batch) {
    List<String> nonces = new ArrayList<>();
    for (Step<?> step : batch) {
      for (int i = 0; step.nonces != null && i < step.nonces.size(); i++) {
        nonces.add(step.nonces.get(i));
      }
    }
    Book clean = trusted ? book : null;
    trusted = false;
    return (clean == null || clean.storedHead() == null || batch.get(0).alone
            ? read(clean)
            : Task.of(clean))
        .then(
            opened ->
                opened
                    .begin(JsonNumber.whole(setting.clock().now()).value(), nonces)
                    .then(begun -> Task.each(batch, step -> step.run(opened)))
                    .then(ran -> opened.commit()))
        .map(
            committed -> {
              trusted = committed;
              overtaken = committed || book == null ? null : "" + book.storedHead();
              return !committed;
            });
  }

  private Task<Book> read(@Nullable Book clean) {
    return keys.get()
        .then(
            identity -> {
              String id = setting.host().sha256(identity.verifying().text() + account);
              return setting.store().load(id).then(stored -> open(id, identity, stored, clean));
            })
        .map(Book::withOthersNotes);
  }

  private Task<Book> open(
      String id, Identity identity, Store.Snapshot stored, @Nullable Book clean) {
    Host host = setting.host();
    String text = stored.head();
    if (("" + text).equals(overtaken)) {
      overtaken = null;
      throw new IllegalStateException("the store refused a change that nothing came before");
    }
    if (clean != null && clean.id.equals(id) && text != null && text.equals(clean.storedHead())) {
      return Task.of(clean);
    }
    Grants grants = new Grants(setting.origin());
    Grants known = book != null && book.id.equals(id) ? book.grants : null;
    return grants
        .read(host, stored.grants(), identity.verifying(), known)
        .then(
            read ->
                text == null
                    ? Task.of(new Head(host.randomId()))
                    : Head.read(host, text, identity.verifying()))
        .map(head -> book = new Book(host, setting.store(), id, identity, head, grants, text));
  }
}
