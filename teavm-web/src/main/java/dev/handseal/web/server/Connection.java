package dev.handseal.web.server;

import dev.handseal.BadInputException;
import dev.handseal.account.Account;
import dev.handseal.async.Task;
import dev.handseal.guard.Invocation;
import dev.handseal.json.JsonObject;
import dev.handseal.json.Members;
import dev.handseal.web.host.WebFetcher;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.JsJson;
import dev.handseal.web.js.Value;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSObject;

/** One guard's server: where it is, and what the guard's methods and handlers ask of it. */
public final class Connection {
  final Client guard;

  /** The address of the filter's own endpoints, once {@code connect} has given it. */
  @Nullable String endpoint;

  /** Gives the site's own headers for each request, such as its CSRF token. */
  JSObject headers = Js.undefined();

  /** The server's clock less the page's. Many visitors' clocks are minutes off. */
  double skew;

  private @Nullable Uplink uplink;

  public Connection(Client guard) {
    this.guard = guard;
  }

  public Task<Value> call(String method, Account account, JSObject argument) {
    if (method.equals("connect")) {
      connect(argument);
      return Task.of(Value.nothing());
    }
    Uplink link = uplink(account);
    if (method.equals("tell")) {
      link.syncSoon();
      return link.revocations().map(told -> Value.nothing());
    }
    if (method.equals("statement")) {
      return link.enrolled()
          .then(known -> link.post(method, JsonObject.empty()))
          .map(answer -> Value.of(answer.object(method).json()));
    }
    return method.equals("sync")
        ? link.sync().map(done -> Value.nothing())
        : link.enrolled()
            .then(known -> link.post("passkeys", JsonObject.empty()))
            .map(added -> Value.nothing());
  }

  private void connect(JSObject given) {
    Members options = JsJson.options("connect's options", given, "url", "headers");
    JSObject own = Js.get(given, "headers");
    if (!Js.isMissing(own) && !Js.isFunction(own) && !Js.isObject(own)) {
      throw options.wrong("headers", "an object, or a function that gives one");
    }
    JSObject url = Http.url(options.text("url"));
    if (Js.isUndefined(url)) {
      throw options.wrong("url", "the address of the filter's endpoint");
    }
    if (endpoint == null) {
      JSObject changed = Js.callback(event -> uplink(guard.account()).syncSoon());
      guard.listen("call", changed);
      // The panel revokes too.
      guard.listen("grant-revoked", Js.callback(event -> uplink(guard.account()).revocations()));
      Http.whenOnline(changed);
    }
    endpoint = Js.text(url);
    headers = own;
    uplink = null;
    uplink(guard.account()).syncSoon();
  }

  /** Returns the account's link. A former account's would go out under the next one's cookie. */
  private Uplink uplink(Account account) {
    if (endpoint == null) {
      throw new BadInputException("there is no server: call connect first");
    }
    requireCurrent(account);
    if (uplink == null || !uplink.account.equals(account)) {
      uplink = new Uplink(this, account);
    }
    return uplink;
  }

  void requireCurrent(Account account) {
    if (!account.equals(guard.account())) {
      throw new IllegalStateException("the account has changed");
    }
  }

  /** A handler's {@code fetch}. It signs what goes to the server's origin, and nothing else. */
  public Task<Value> fetch(Account account, Invocation call, JSObject resource, JSObject init) {
    return Bridge.await(Http.request(resource, init))
        .then(
            request -> {
              if (!Http.isFor(
                  request.js, endpoint == null ? WebFetcher.origin() : Js.of(endpoint))) {
                return Bridge.await(Http.send(request.js));
              }
              SignedFetch signed = SignedFetch.ofCall(this, account, call);
              Uplink link = endpoint == null ? null : uplink(account);
              return link == null ? signed.send(request.js) : link.send(signed, request.js);
            });
  }
}
