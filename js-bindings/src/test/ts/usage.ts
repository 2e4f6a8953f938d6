// Compiled, never run: the built types accept right use, and refuse each marked mistake.
import {
  approveCard,
  checkCard,
  delegate,
  generateKeyPair,
  guard,
  manifestEntry,
  signManifest,
  verifyChain,
} from 'handseal';

const g = guard({ origin: 'ledger.example', onConfirm: (tool, input, { amount }) => amount === input.cents });

await g.registerTool<{ id: string }>({
  name: 'pay',
  description: 'Pays an invoice.',
  scope: 'money/pay',
  limit: { field: 'cents', amount: ({ id }) => id.length },
  execute: ({ id }, { amount, release }) => (amount ? id : release()),
});

const answer = await g.invoke<string>('pay', { id: 'a' });
export const said: string = answer.ok ? answer.result : answer.hint;
g.on('call', ({ receipt }) => receipt.seq);
await verifyChain(g.receipts.all(), g.publicKey(), { checkpoint: g.receipts.checkpoint() });

const entries = await Promise.all((await Handseal.page.toolTable()).map(manifestEntry));
await signManifest({ origin: 'o', entries, keyId: 'k', privateKey: (await generateKeyPair()).privateKey });

const holder = await generateKeyPair();
const root = await g.grant({ subject: 'planner', scopes: ['**'], holderKey: holder.publicKey, maxDelegations: 1 });
await delegate({ chain: root, privateKey: holder.privateKey, subject: 'payer', scopes: ['money/pay'] });

for (const card of await g.cards()) {
  const verdict = await checkCard(card, { pins: await approveCard(card) });
  if (!verdict.ok) throw new Error(verdict.reason);
}

// @ts-expect-error A cap is a number.
await g.grant({ subject: 'agent', scopes: ['money/*'], caps: { cents: '50' } });
// @ts-expect-error A refusal has no result.
export const unchecked = answer.result;
// @ts-expect-error There is no such storage.
guard({ storage: 'disk' });
