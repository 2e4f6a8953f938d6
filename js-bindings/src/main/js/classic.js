// The classic script. The bundler supplies `program` and `integrity`.
(function () {
  const script = typeof document === 'undefined' ? null : document.currentScript;
  const base = script && script.src;
  const core = program();
  let policy;

  function partUrl(name) {
    // The hash in the query keeps a cache from pairing this script with another build's part.
    return new URL(`handseal-${name}.js?${integrity[name].slice(7, 15)}`, base).href;
  }

  function trusted() {
    const rules = {
      createScriptURL: partUrl,
      createHTML: (name) =>
        `<script src="${partUrl(name)}" nonce="${script.nonce}" integrity="${integrity[name]}" crossorigin></script>`,
    };
    return (policy = policy || (self.trustedTypes ? self.trustedTypes.createPolicy('handseal', rules) : rules));
  }

  // A script element, because HtmlUnit cannot parse import().
  function load(name) {
    return new Promise((resolve, reject) => {
      const part = document.createElement('script');
      part.nonce = script.nonce;
      part.integrity = integrity[name];
      part.crossOrigin = 'anonymous';
      part.onload = part.onerror = () => {
        part.remove();
        if (part.handseal) resolve(core.link(name, part.handseal));
        else reject(new Error(`handseal-${name}.js did not load from beside handseal.js`));
      };
      part.src = trusted().createScriptURL(name);
      document.documentElement.appendChild(part);
    });
  }

  function start(engine) {
    const api = {};
    engine.install(api, load);
    self.Handseal = api;
    if (script) engine.startTag(api, script);
  }

  // Only a written script holds the parser, and the guard has to start before the page's next one.
  function startWasm() {
    let engine = core;
    let part;
    function ready() {
      try {
        const wasm = {};
        part.handseal()(wasm);
        engine = wasm;
      } finally {
        start(engine);
      }
    }
    try {
      document.write(trusted().createHTML('wasm'));
      part = script.nextElementSibling;
    } finally {
      if (part && part.integrity === integrity.wasm) part.onload = part.onerror = ready;
      else start(core);
    }
  }

  if (self.Handseal && self.Handseal.page && self.Handseal.page.invoke) return;
  if (script && script.dataset.engine === 'wasm') startWasm();
  else start(core);
})();
