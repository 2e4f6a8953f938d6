// Starts a program that TeaVM compiled to WebAssembly. The bundler supplies `wasm`, its bytes.
// `imports` gives a function for each name that the program imports.
function instantiate(imports) {
  const decode = Uint8Array.fromBase64 || ((text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
  const module = new WebAssembly.Module(decode(wasm), { builtins: ['js-string'] });
  const [section] = WebAssembly.Module.customSections(module, 'teavm.memoryRequirements');
  const needs = JSON.parse(new TextDecoder().decode(section));
  const memory = new WebAssembly.Memory({ initial: needs.min, maximum: 32768 });
  const wanted = WebAssembly.Module.imports(module);
  const given = {
    memory,
    linearMemory: () => memory.buffer,
    heapOffset: (needs.dataSize + 255) & ~255,
    maxSize: 2 ** 31 - 1,
    // A browser that has the string functions built in does not ask for them.
    stringBuiltinsSupported: () => !wanted.some(({ name }) => name === 'charCodeAt'),
  };
  const linked = {};
  for (const { module: from, name } of wanted) {
    linked[from] = Object.assign({ [name]: name in given ? given[name] : imports(name) }, linked[from]);
  }
  return new WebAssembly.Instance(module, linked).exports;
}
