// Loads Bouncy Castle's ML-DSA, and carries bytes to it and back. The bundler supplies `wasm`.
// The program calls none of the functions that it imports for TeaVM's JavaScript interface.
function loader() {
  let program;

  function start() {
    try {
      const module = new WebAssembly.Module(Uint8Array.from(atob(wasm), (c) => c.charCodeAt(0)));
      const [section] = WebAssembly.Module.customSections(module, 'teavm.memoryRequirements');
      const needs = JSON.parse(new TextDecoder().decode(section));
      const given = {
        memory: new WebAssembly.Memory({ initial: needs.min, maximum: 32768 }),
        heapOffset: (needs.dataSize + 255) & ~255,
        maxSize: needs.min << 16,
      };
      const imports = {};
      for (const { module: from, name } of WebAssembly.Module.imports(module)) {
        imports[from] = Object.assign({ [name]: name in given ? given[name] : () => 0 }, imports[from]);
      }
      return new WebAssembly.Instance(module, imports).exports;
    } catch (cause) {
      throw new Error("ML-DSA needs WebCrypto's, or WebAssembly with GC and 'wasm-unsafe-eval'", { cause });
    }
  }

  return (target, algorithm) => {
    program = program || start();
    function run(operation, buffers) {
      buffers.forEach((bytes, buffer) => {
        program.size(buffer, bytes.length);
        bytes.forEach((byte, at) => program.put(buffer, at, byte));
      });
      return program.run(operation, Number(algorithm.slice(-2)));
    }
    const result = (length) => Uint8Array.from({ length }, (none, at) => program.get(at));
    target.publicKey = (seed) => result(run(0, [seed]));
    target.sign = (seed, message) => result(run(1, [seed, message]));
    target.verify = (key, message, signature) => run(2, [key, message, signature]) === 1;
  };
}
