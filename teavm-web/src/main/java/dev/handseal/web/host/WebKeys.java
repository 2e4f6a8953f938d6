package dev.handseal.web.host;

import dev.handseal.async.Task;
import dev.handseal.key.KeyText;
import dev.handseal.port.Crypto;
import dev.handseal.web.js.Bridge;
import dev.handseal.web.js.Js;
import dev.handseal.web.js.Value;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** Ed25519 through WebCrypto, or through Bouncy Castle where WebCrypto refuses the algorithm. */
public final class WebKeys {
  private final WebParts parts;
  private final JSObject encoder;

  WebKeys(WebParts parts, JSObject encoder) {
    this.parts = parts;
    this.encoder = encoder;
  }

  /**
   * Gives {@code {publicKey, privateKey}}. The private key is text if it is to be exported or had
   * to be made by the fallback, and otherwise a {@code CryptoKey} that no script can read.
   */
  public Task<Value> generate(boolean exportable) {
    return Task.start(() -> Bridge.await(generateKey(exportable)))
        .then(pair -> describe(pair.js, exportable))
        .then(Task::of, unsupported -> fallback().map(part -> generateWith(part.js)));
  }

  private static Task<Value> describe(JSObject pair, boolean exportable) {
    JSObject secret = Js.get(pair, "privateKey");
    return Bridge.awaitAll(
            exportKey("spki", Js.get(pair, "publicKey")),
            exportable ? exportKey("pkcs8", secret) : secret,
            Js.undefined())
        .map(
            keys ->
                pair(
                    Bytes.base64(Js.at(keys.js, 0)),
                    exportable ? Js.of(Bytes.base64(Js.at(keys.js, 1))) : secret));
  }

  private static Value generateWith(JSObject fallback) {
    JSObject der = Bytes.randomize(grow(Bytes.fromBase64(KeyText.PRIVATE_HEADER)), 16);
    JSObject point = Js.call(Js.get(fallback, "publicKey"), fallback, Bytes.rawKey(der), der);
    return pair(KeyText.PUBLIC_PREFIX + Bytes.base64(point), Js.of(Bytes.base64(der)));
  }

  private static Value pair(String publicKey, JSObject privateKey) {
    JSObject pair = Js.object();
    Js.set(pair, "publicKey", Js.of(publicKey));
    Js.set(pair, "privateKey", privateKey);
    return new Value(pair);
  }

  /** Returns a signer for a {@code CryptoKey}, or for a private key's text. */
  public Crypto.Signer signer(JSObject privateKey) {
    Task<Value> imported =
        Js.isString(privateKey)
            ? load("pkcs8", Js.text(privateKey), "sign")
            : Value.task(privateKey);
    return text ->
        imported
            .then(
                key -> Bridge.await(sign(key.js, utf8(text))),
                unsupported ->
                    fallback()
                        .map(
                            part ->
                                new Value(signWith(part.js, raw(Js.text(privateKey)), utf8(text)))))
            .map(signature -> Bytes.base64(signature.js));
  }

  Crypto.Verifier verifier(String publicKey) {
    Task<Value> imported = load("spki", publicKey, "verify");
    return (text, signature) -> {
      JSObject bytes = Bytes.fromBase64(signature);
      return imported
          .then(
              key -> Bridge.await(verify(key.js, bytes, utf8(text))),
              unsupported ->
                  fallback()
                      .map(
                          part ->
                              new Value(verifyWith(part.js, raw(publicKey), utf8(text), bytes))))
          .map(valid -> Js.isTrue(valid.js));
    };
  }

  /** Gives the fallback's functions. Its part resolves to the function that installs them. */
  private Task<Value> fallback() {
    return parts
        .load("ed25519")
        .map(
            install -> {
              JSObject functions = Js.object();
              Js.call(install.js, functions, functions, functions);
              return new Value(functions);
            });
  }

  private static Task<Value> load(String format, String key, String usage) {
    return Task.start(() -> Bridge.await(importKey(format, Bytes.fromBase64(key), usage)));
  }

  private static JSObject raw(String key) {
    return Bytes.rawKey(Bytes.fromBase64(key));
  }

  /** WebCrypto copies the bytes before it returns, so the encoder's shared buffer is safe here. */
  private JSObject utf8(String text) {
    return Js.call(encoder, encoder, Js.of(text), encoder);
  }

  @JSBody(params = "header", script = "var der = new Uint8Array(48); der.set(header); return der;")
  private static native JSObject grow(JSObject header);

  @JSBody(
      params = "open",
      script = "return crypto.subtle.generateKey('Ed25519', open, ['sign', 'verify']);")
  private static native JSObject generateKey(boolean open);

  @JSBody(
      params = {"format", "key"},
      script = "return crypto.subtle.exportKey(format, key);")
  private static native JSObject exportKey(String format, JSObject key);

  @JSBody(
      params = {"format", "der", "usage"},
      script = "return crypto.subtle.importKey(format, der, 'Ed25519', false, [usage]);")
  private static native JSObject importKey(String format, JSObject der, String usage);

  @JSBody(
      params = {"key", "data"},
      script = "return crypto.subtle.sign('Ed25519', key, data);")
  private static native JSObject sign(JSObject key, JSObject data);

  @JSBody(
      params = {"key", "mark", "data"},
      script = "return crypto.subtle.verify('Ed25519', key, mark, data);")
  private static native JSObject verify(JSObject key, JSObject mark, JSObject data);

  @JSBody(
      params = {"part", "seed", "data"},
      script = "return part.sign(seed, data);")
  private static native JSObject signWith(JSObject part, JSObject seed, JSObject data);

  @JSBody(
      params = {"part", "key", "data", "mark"},
      script = "return part.verify(key, data, mark);")
  private static native JSObject verifyWith(
      JSObject part, JSObject key, JSObject data, JSObject mark);
}
