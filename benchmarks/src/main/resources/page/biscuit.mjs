// biscuit-wasm's work for one call: parse the token, verify it and authorize. It leaves no receipt.
export async function biscuit() {
  const glue = await import('/biscuit_bg.js');
  const module = await WebAssembly.compile(Uint8Array.fromBase64(await (await fetch('/biscuit.base64')).text()));
  // The package expects a bundler to link it. Its only other import is the clock.
  const clock = { performance_now: () => performance.now() };
  const imports = WebAssembly.Module.imports(module).map((it) => [
    it.module,
    it.module.endsWith('_bg.js') ? glue : clock,
  ]);
  const { exports } = await WebAssembly.instantiate(module, Object.fromEntries(imports));
  glue.__wbg_set_wasm(exports);
  exports.__wbindgen_start();

  const keys = new glue.KeyPair(glue.SignatureAlgorithm.Ed25519);
  const publicKey = keys.getPublicKey();
  const builder = glue.Biscuit.builder();
  builder.addCode('right("money/pay"); check if amount($a), $a <= 5000; check if time($t), $t < 2100-01-01T00:00:00Z;');
  const text = builder.build(keys.getPrivateKey()).toBase64();
  return ({ cents }) => {
    const token = glue.Biscuit.fromBase64(text, publicKey);
    const facts = new glue.AuthorizerBuilder();
    facts.addCode(`amount(${cents}); time(${new Date().toISOString()}); allow if right("money/pay");`);
    const authorizer = facts.buildAuthenticated(token);
    const allowed = authorizer.authorizeWithLimits({ max_time_micro: 1e6 }) === 0;
    authorizer.free();
    token.free();
    return allowed;
  };
}
