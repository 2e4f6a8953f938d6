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

  // A script element, because HtmlUnit cannot parse import().
  function load(name) {
    return new Promise((resolve, reject) => {
      if (!policy) {
        const rules = { createScriptURL: partUrl };
        policy = self.trustedTypes ? self.trustedTypes.createPolicy('handseal', rules) : rules;
      }
      const part = document.createElement('script');
      part.nonce = script.nonce;
      part.integrity = integrity[name];
      part.crossOrigin = 'anonymous';
      part.onload = part.onerror = () => {
        part.remove();
        if (part.handseal) resolve(core.link(name, part.handseal));
        else reject(new Error(`handseal-${name}.js did not load from beside handseal.js`));
      };
      part.src = policy.createScriptURL(name);
      document.documentElement.appendChild(part);
    });
  }

  if (self.Handseal && self.Handseal.page && self.Handseal.page.invoke) return;
  const api = {};
  core.install(api, load);
  self.Handseal = api;
  if (script) core.startTag(api, script);
})();
