// Approvals, post-quantum keys, portable receipts and messages.
import { race } from './timing.mjs';

const BARE = 'its public-key operations';
const { subtle } = crypto;
const input = { id: 'INV-1041', cents: 1250 };
const request = { subject: 'agent', scopes: ['money/*'], ttlMs: 3_600_000 };

/** Returns the work of so many signatures, verifications, X25519 keys and agreements, one after another. */
async function bare(algorithm, { signs = 0, verifies = 0, pairs = 0, agreements = 0 }) {
  const data = new Uint8Array(300);
  const keys = await subtle.generateKey(algorithm, false, ['sign', 'verify']);
  const signature = await subtle.sign(algorithm, keys.privateKey, data);
  const pair = await subtle.generateKey('X25519', false, ['deriveBits']);
  return async () => {
    for (let i = 0; i < signs; i++) await subtle.sign(algorithm, keys.privateKey, data);
    for (let i = 0; i < verifies; i++) await subtle.verify(algorithm, keys.publicKey, signature, data);
    for (let i = 0; i < pairs; i++) await subtle.generateKey('X25519', false, ['deriveBits']);
    for (let i = 0; i < agreements; i++)
      await subtle.deriveBits({ name: 'X25519', public: pair.publicKey }, pair.privateKey, 256);
    return true;
  };
}

async function guarded(algorithm, terms) {
  const guard = Handseal.guard({ origin: 'bench', storage: 'memory', modelContext: null, algorithm });
  await guard.registerTool({ name: 'pay', description: '', scope: 'money/pay', execute: () => true, ...terms });
  return guard;
}

async function postQuantumCall() {
  const guard = await guarded('ML-DSA-65');
  await guard.grant(request);
  const handseal = async () => (await guard.invoke('pay', input)).ok;
  return race({ handseal, [BARE]: await bare('ML-DSA-65', { signs: 1 }) }, { repeats: 100 });
}

async function approving() {
  const keys = [await Handseal.generateKeyPair(), await Handseal.generateKeyPair()];
  const guard = await guarded('Ed25519');
  async function handseal() {
    const asked = await guard.requestApproval(request);
    const approvals = [];
    for (const key of keys) approvals.push(await Handseal.signApproval({ request: asked, ...key }));
    return guard.grantApproved(asked, approvals);
  }
  return race({ handseal, [BARE]: await bare('Ed25519', { signs: 3, verifies: 3 }) }, { repeats: 20 });
}

async function portable() {
  const { privateKey, publicKey: originKey } = await Handseal.generateKeyPair();
  const guard = await guarded('Ed25519');
  await guard.grant(request);
  const { receiptId } = await guard.invoke('pay', input);
  const about = { origin: 'bench', subject: 'ann', publicKey: await guard.publicKey(), keyId: 'k' };
  const statement = await Handseal.signKeyStatement({ ...about, privateKey });
  const handseal = async () =>
    (await Handseal.verifyReceipt(guard.receipts.portable(receiptId, { statement }), { origin: 'bench', originKey }))
      .ok;
  return race({ handseal, [BARE]: await bare('Ed25519', { signs: 1, verifies: 5 }) }, { repeats: 50 });
}

async function message(algorithm, sealed) {
  const { privateKey, publicKey } = await Handseal.generateKeyPair({ algorithm });
  const sealing = await Handseal.generateKeyPair({ algorithm: 'X25519' });
  const outbox = await Handseal.outbox({ name: 'a', privateKey });
  const options = { name: 'b', senders: { a: publicKey }, sealingKey: sealing.privateKey, storage: 'memory' };
  const inbox = await Handseal.inbox(options);
  const said = { recipient: 'b', content: JSON.stringify(input), ...(sealed && { sealFor: sealing.publicKey }) };
  const handseal = async () => (await inbox.open(await outbox.sign(said))).ok;
  const baseline = await bare(algorithm, { signs: 1, verifies: 1, ...(sealed && { pairs: 1, agreements: 2 }) });
  return race({ handseal, [BARE]: baseline }, { repeats: 100 });
}

export const cases = {
  'Call with an ML-DSA-65 key': postQuantumCall,
  'Request, approve twice and combine': approving,
  'Export and verify a portable receipt': portable,
  'Sign and open a message, Ed25519': () => message('Ed25519'),
  'The same, ML-DSA-65': () => message('ML-DSA-65'),
  'The same, sealed, Ed25519': () => message('Ed25519', true),
};
