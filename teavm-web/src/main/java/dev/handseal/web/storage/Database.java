package dev.handseal.web.storage;

import dev.handseal.async.Task;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.Thrown;
import dev.handseal.web.js.Value;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/**
 * The connection to the IndexedDB database {@code handseal}, opened on first need and again after
 * it is lost. It has the object stores {@code records}, with array keys, and {@code nonces}.
 */
public final class Database {
  /** Queues a transaction's requests, and returns the value to give once it has completed. */
  @FunctionalInterface
  interface Work {
    JSObject run(JSObject transaction, JSObject records);
  }

  private @Nullable Task<Value> connection;

  public static boolean isSupported() {
    return hasIndexedDb();
  }

  Task<Value> transact(boolean write, boolean withNonces, Work work) {
    return connect()
        .then(
            database -> {
              Task<Value> done = new Task<>();
              JSObject transaction = begin(database.js, write, withNonces);
              Js.set(
                  transaction,
                  "onabort",
                  Js.callback(event -> done.reject(new Thrown(errorOf(transaction)))));
              try {
                Value result = new Value(work.run(transaction, store(transaction, "records")));
                Js.set(transaction, "oncomplete", Js.callback(event -> done.resolve(result)));
              } catch (RuntimeException failure) {
                // Otherwise the requests queued before the failure would be committed.
                done.reject(failure);
                abort(transaction);
              }
              return done;
            });
  }

  private Task<Value> connect() {
    return connection != null ? connection : Task.start(this::open);
  }

  /** Once it has waited too long, each use fails at once until the browser answers. */
  private Task<Value> open() {
    JSObject request = openRequest();
    Task<Value> opened = new Task<>();
    connection = opened;
    Js.set(
        request,
        "onerror",
        Js.callback(
            event -> {
              connection = null;
              opened.reject(new Thrown(errorOf(request)));
            }));
    afterPatience(
        Js.callback(
            none ->
                opened.reject(
                    new IllegalStateException("another tab may be holding up the database"))));
    onResult(
        request,
        database -> {
          // Site data was cleared, or a later release wants to upgrade: let go, and open anew.
          JSObject drop =
              Js.callback(
                  event -> {
                    connection = null;
                    close(database);
                  });
          Js.set(database, "onversionchange", drop);
          Js.set(database, "onclose", drop);
          connection = Value.task(database);
          opened.resolve(new Value(database));
        });
    return opened;
  }

  /** Runs the callback inside the request's transaction. If it throws, that is aborted. */
  static void onResult(JSObject request, Js.Callback callback) {
    Js.set(request, "onsuccess", Js.callback(event -> callback.run(result(request))));
  }

  @JSBody(script = "return 'indexedDB' in globalThis;")
  private static native boolean hasIndexedDb();

  @JSBody(
      script =
          "var request = indexedDB.open('handseal', 1);"
              + "request.onupgradeneeded = function() {"
              + "  request.result.createObjectStore('records');"
              + "  request.result.createObjectStore('nonces').createIndex('until', '');"
              + "};"
              + "return request;")
  private static native JSObject openRequest();

  @JSBody(
      params = {"db", "write", "nonces"},
      script =
          "return db.transaction(nonces ? ['records', 'nonces'] : 'records', write ? 'readwrite' : 'readonly');")
  private static native JSObject begin(JSObject db, boolean write, boolean nonces);

  /** Behind an upgrade that an old tab blocks, a request hears nothing at all. */
  @JSBody(params = "f", script = "setTimeout(f, 5000);")
  private static native void afterPatience(JSObject f);

  @JSBody(params = "db", script = "db.close();")
  private static native void close(JSObject db);

  @JSBody(
      params = "source",
      script = "return source.error || new Error('the transaction was aborted');")
  private static native JSObject errorOf(JSObject source);

  @JSBody(
      params = {"transaction", "name"},
      script = "return transaction.objectStore(name);")
  static native JSObject store(JSObject transaction, String name);

  @JSBody(params = "transaction", script = "transaction.abort();")
  static native void abort(JSObject transaction);

  /** Spares the browser finding out by itself that no request follows. */
  @JSBody(params = "transaction", script = "transaction.commit();")
  static native void commit(JSObject transaction);

  @JSBody(params = "request", script = "return request.result;")
  static native JSObject result(JSObject request);

  @JSBody(
      params = {"owner", "kind", "id"},
      script = "return [owner, kind, id];")
  static native JSObject key(String owner, String kind, JSObject id);

  @JSBody(
      params = {"store", "key"},
      script = "return store.get(key);")
  static native JSObject get(JSObject store, JSObject key);

  @JSBody(
      params = {"store", "key", "value"},
      script = "store.put(value, key);")
  static native void put(JSObject store, JSObject key, JSObject value);
}
