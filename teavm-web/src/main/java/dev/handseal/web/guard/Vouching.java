package dev.handseal.web.guard;

import dev.handseal.account.Account;
import dev.handseal.async.Task;
import dev.handseal.grant.Approvals;
import dev.handseal.json.JsonLimits;
import dev.handseal.json.JsonObject;
import dev.handseal.json.JsonString;
import dev.handseal.json.JsonValue;
import dev.handseal.json.Members;
import dev.handseal.key.Identity;
import dev.handseal.key.KeyText;
import dev.handseal.key.SigningKey;
import dev.handseal.port.Crypto;
import dev.handseal.portable.Extraction;
import dev.handseal.portable.KeyStatement;
import dev.handseal.portable.PortableReceipt;
import dev.handseal.web.host.WebHost;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.JsJson;
import dev.handseal.web.js.Value;
import org.teavm.jso.JSObject;

/** The exports and methods for several approvers and for portable receipts. */
public final class Vouching {
  private Vouching() {}

  /** Runs {@code signApproval}, {@code signKeyStatement} or {@code verifyReceipt}. */
  public static Task<Value> call(WebHost host, String name, JSObject first, JSObject second) {
    double now = Options.systemTime();
    if (name.equals("verifyReceipt")) {
      Members options =
          JsJson.options("verifyReceipt's options", second, "origin originKey keys", "");
      if (options.has("originKey") == options.has("keys")) {
        throw options.wrong("originKey", "given, or else keys");
      }
      JsonValue keys =
          options.has("keys")
              ? options.object("keys").json()
              : new JsonString(options.text("originKey"));
      return new PortableReceipt(host, JsJson.document(first, PortableReceipt.limits()))
          .verify(options.text("origin"), keys, now)
          .map(Value::of);
    }
    Members request =
        JsJson.options(
            name + "'s request",
            first,
            name.equals("signApproval")
                ? "privateKey publicKey"
                : "privateKey publicKey keyId origin subject",
            "request");
    Crypto.Signer signer = host.signer(KeyText.privateKey(request.text("privateKey")));
    return (name.equals("signApproval")
            ? Identity.of(host, signer, request.text("publicKey"), null)
                .checked()
                .then(
                    approver ->
                        Approvals.sign(host, document(Js.get(first, "request")), approver, now))
            : KeyStatement.sign(
                new SigningKey(request.text("keyId"), signer),
                request.text("origin"),
                request.text("subject"),
                request.text("publicKey"),
                now))
        .map(Value::of);
  }

  /** Runs a guard's {@code requestApproval}, {@code grantApproved} or {@code receipts.portable}. */
  static Task<Value> call(
      WebGuard guard, Account account, String name, JSObject first, JSObject second) {
    if (name.equals("requestApproval")) {
      return account.requestApproval(JsJson.request(first)).map(Value::of);
    }
    if (name.equals("grantApproved")) {
      return guard
          .gate
          .grant(account, account.approved(document(first), document(second)))
          .map(token -> Value.of(token.json()));
    }
    String id = JsJson.string("the receipt's id", first);
    JsonObject options =
        JsJson.options("portable's options", second, "statement grant input", "").json();
    Task<JsonObject> whole =
        options.has("statement") || !guard.connected
            ? Task.of(options)
            : guard
                .toServer("statement", Js.undefined())
                .map(statement -> options.with("statement", JsJson.read(statement.js)));
    return whole
        .then(all -> new Extraction(account, new Members("portable's options", all)).of(id))
        .map(Value::of);
  }

  private static JsonValue document(JSObject value) {
    return JsJson.document(value, JsonLimits.ofSize("an approval", 1));
  }
}
