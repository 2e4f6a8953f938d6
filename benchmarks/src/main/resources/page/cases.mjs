import { baseline } from './baseline.mjs';
import { race } from './timing.mjs';

const pay = {
  name: 'pay',
  description: 'Pays an invoice.',
  scope: 'money/pay',
  inputSchema: {
    type: 'object',
    properties: { id: { type: 'string' }, cents: { type: 'number', minimum: 0 } },
    required: ['id', 'cents'],
  },
  limit: { field: 'cents', max: 2000_00 },
  execute: ({ id }) => ({ paid: id }),
};
const small = { id: 'INV-1041', cents: 1250 };

/** A guard and the baseline, holding the same grants. The last one covers `pay`, if any does. */
async function setUp({ grants = 1, covered = true, storage = 'memory' } = {}) {
  const keys = await Handseal.generateKeyPair();
  const guard = Handseal.guard({ origin: 'bench.example', storage, modelContext: null, ...keys });
  await guard.registerTool(pay);
  const held = [];
  for (let left = grants - 1; left >= 0; left--) {
    const scopes = [left === 0 && covered ? 'money/*' : `other${left}/*`];
    held.push(await guard.grant({ subject: 'agent', scopes, caps: { cents: 1e12 }, ttlMs: 3_600_000 }));
  }
  return { keys, guard, held, peer: await baseline(keys) };
}

async function calls({ input = small, repeats = 1000, ...options }) {
  const { guard, held, peer } = await setUp(options);
  const expected = options.covered ?? true;
  return race(
    {
      handseal: async () => (await guard.invoke('pay', input)).ok === expected,
      baseline: async () => (await peer.call(held, pay, input)).ok === expected,
    },
    { repeats },
  );
}

async function stored(inFlight, repeats) {
  const { guard } = await setUp({ storage: 'indexeddb' });
  const together = () => Promise.all(Array.from({ length: inFlight }, () => guard.invoke('pay', small)));
  return race({ handseal: async () => (await together()).every(({ ok }) => ok) }, { repeats, units: inFlight });
}

async function chain(length) {
  const { keys, guard, peer } = await setUp();
  for (let i = 0; i < length; i++) await guard.invoke('pay', { id: `INV-${i}`, cents: i % 977 });
  const receipts = await guard.receipts.all();
  return race(
    {
      handseal: async () => (await Handseal.verifyChain(receipts, keys.publicKey)).ok,
      baseline: async () => (await peer.verifyChain(receipts)).ok,
    },
    { repeats: 1, units: length },
  );
}

const rows = (count) =>
  Array.from({ length: count }, (_, i) => ({ sku: `SKU-${i}`, name: 'Crème brûlée', price: i / 8 }));

async function results(length, repeats) {
  const guard = Handseal.guard({ storage: 'memory', modelContext: null });
  const text = 'Crème brûlée, 10⁶ m², and a hid\u200bden mark. '.repeat(length / 50);
  await guard.registerTool({ name: 'read', description: '', scope: 'public', execute: () => text });
  return race({ handseal: async () => (await guard.invoke('read')).result.length < text.length }, { repeats });
}

async function formCall() {
  document.forms[0].onsubmit = (event) => {
    event.preventDefault();
    event.respondWith(Promise.resolve('ordered'));
  };
  await Handseal.page.grant({ subject: 'agent', scopes: ['tools/order'], caps: { cents: 1e12 } });
  const [order] = await document.modelContext.getTools();
  let cents = 0;
  const call = async () => (await document.modelContext.executeTool(order, { cents: ++cents })).includes('ordered');
  return race({ handseal: call }, { repeats: 20 });
}

async function cardCheck() {
  const card = await Handseal.signCard({ tool: pay, provider: 'bench', ...(await Handseal.generateKeyPair()) });
  const pins = await Handseal.approveCard(card);
  return race({ handseal: async () => (await Handseal.checkCard(card, { pins })).ok }, { repeats: 200 });
}

async function manifestDiff(length) {
  const { privateKey } = await Handseal.generateKeyPair();
  const sign = async (changed) => {
    const tools = Array.from({ length }, (_, i) => ({ ...pay, name: `pay_${i}`, confirm: changed && i % 10 === 0 }));
    const entries = await Promise.all(tools.map(Handseal.manifestEntry));
    return Handseal.signManifest({ origin: 'bench', entries, privateKey, keyId: 'k' });
  };
  const [before, after] = [await sign(false), await sign(true)];
  const diff = async () => (await Handseal.diffManifests(before, after)).tools.length === length / 10;
  return race({ handseal: diff }, { repeats: 1 });
}

/** The first opening in a new frame, which loads the panel's code and reads the store afresh. */
async function openPanel(length) {
  await Handseal.page.setAccount('many');
  for (let done = 0; done < length; done += 1000) {
    await Promise.all(Array.from({ length: 1000 }, () => Handseal.page.invoke('none')));
  }
  const times = [];
  for (let round = 0; round < 9; round++) {
    const frame = document.createElement('iframe');
    const tag = `<script src="${location.origin}/handseal.js" data-manifest="off" data-account="many"></script>`;
    frame.src = URL.createObjectURL(new Blob([tag], { type: 'text/html' }));
    await new Promise((loaded) => document.body.append(Object.assign(frame, { onload: loaded })));
    const start = performance.now();
    await frame.contentWindow.Handseal.page.panel.open();
    const shown = frame.contentDocument.querySelector('handseal-panel').shadowRoot.querySelector('dialog').innerText;
    times.push((performance.now() - start) * 1000);
    if (!shown.includes(`(${length})`)) throw new Error('the panel does not show the receipts');
    frame.remove();
  }
  return { handseal: times.sort((a, b) => a - b)[4] };
}

export const cases = {
  'Allowed call, memory storage, 1 grant': () => calls({}),
  'The same with 10 grants': () => calls({ grants: 10, repeats: 300 }),
  'Refused call': () => calls({ covered: false }),
  'Allowed call, 10 KB of rows': () => calls({ input: { ...small, rows: rows(180) }, repeats: 100 }),
  'Allowed call, 1 MB of rows': () => calls({ input: { ...small, rows: rows(17_000) }, repeats: 2 }),
  'Allowed call, 1 MB of text': () => calls({ input: { ...small, memo: 'Grüße, 世界. '.repeat(55_000) }, repeats: 3 }),
  'Allowed call, IndexedDB, one at a time': () => stored(1, 100),
  'The same with 64 in flight, each': () => stored(64, 5),
  'verifyChain on 10,000 receipts, each': () => chain(10_000),
  'Call with a 1 KB result to clean, memory storage': () => results(1000, 500),
  'The same with 1 MB': () => results(1_000_000, 2),
  'Form call through native WebMCP, IndexedDB': formCall,
  'checkCard against a pin': cardCheck,
  'diffManifests on 2,000 tools': () => manifestDiff(2000),
  'First opening of the panel over 100,000 receipts': () => openPanel(100_000),
};

export async function measure(name) {
  return { name, ...(await cases[name]()) };
}
