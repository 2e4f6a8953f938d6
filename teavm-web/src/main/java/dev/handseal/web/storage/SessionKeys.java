package dev.handseal.web.storage;

import dev.handseal.Table;
import dev.handseal.async.Task;
import dev.handseal.key.Identity;
import dev.handseal.key.KeyText;
import dev.handseal.web.host.WebHost;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.Value;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSObject;

/** Each account's session key, made in the browser on first need. */
public final class SessionKeys {
  private final WebHost host;
  private final @Nullable Database database;
  private final String origin;
  private final String algorithm;
  private final @Nullable String keyId;
  private final Table<Task<Identity>> inMemory = new Table<>();

  /** Without a database, keys last as long as the page. */
  public SessionKeys(
      WebHost host,
      @Nullable Database database,
      String origin,
      String algorithm,
      @Nullable String keyId) {
    this.host = host;
    this.database = database;
    this.origin = origin;
    this.algorithm = algorithm;
    this.keyId = keyId;
  }

  public Task<Identity> of(String account) {
    if (database != null) {
      return stored(
              database,
              Database.key(
                  origin, algorithm.equals(KeyText.ED25519) ? "key" : algorithm, Js.of(account)))
          .map(this::identity);
    }
    Task<Identity> key = inMemory.get(account);
    if (key == null) {
      key = host.keys.generate(algorithm, false).map(this::identity);
      inMemory.put(account, key);
      key.listen(made -> {}, failure -> inMemory.remove(account));
    }
    return key;
  }

  private Task<Value> stored(Database database, JSObject key) {
    return database
        .transact(false, false, (tx, records) -> Database.get(records, key))
        .then(
            request ->
                Js.isUndefined(Database.result(request.js))
                    ? host.keys
                        .generate(algorithm, false)
                        .then(made -> keepFirst(database, key, made))
                    : Value.task(Database.result(request.js)));
  }

  /** Two tabs may each have made a key. Both go on with the one that was stored first. */
  private static Task<Value> keepFirst(Database database, JSObject key, Value made) {
    return database
        .transact(
            true,
            false,
            (tx, records) -> {
              JSObject request = Database.get(records, key);
              Database.onResult(
                  request,
                  first -> {
                    if (Js.isUndefined(first)) {
                      Database.put(records, key, made.js);
                    }
                  });
              return request;
            })
        .map(
            request ->
                Js.isUndefined(Database.result(request.js))
                    ? made
                    : new Value(Database.result(request.js)));
  }

  private Identity identity(Value pair) {
    return Identity.of(
        host,
        host.keys.signer(Js.get(pair.js, "privateKey")),
        Js.text(Js.get(pair.js, "publicKey")),
        keyId);
  }
}
