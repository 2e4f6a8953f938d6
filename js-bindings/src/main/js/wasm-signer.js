// Carries bytes to one of Bouncy Castle's signers and back. It calls nothing that it imports.
function loader() {
  let program;

  return (target, algorithm) => {
    try {
      program = program || instantiate(() => () => 0);
    } catch (cause) {
      throw new Error(`${algorithm} needs WebCrypto's, or WebAssembly with GC and 'wasm-unsafe-eval'`, { cause });
    }
    function run(operation, buffers) {
      buffers.forEach((bytes, buffer) => {
        program.size(buffer, bytes.length);
        for (let at = 0; at < bytes.length; at++) program.put(buffer, at, bytes[at]);
      });
      return program.run(operation, Number(algorithm.slice(-2)));
    }
    const result = (length) => Uint8Array.from({ length }, (none, at) => program.get(at));
    target.publicKey = (seed) => result(run(0, [seed]));
    target.sign = (seed, message) => result(run(1, [seed, message]));
    target.verify = (key, message, signature) => run(2, [key, message, signature]) === 1;
  };
}
