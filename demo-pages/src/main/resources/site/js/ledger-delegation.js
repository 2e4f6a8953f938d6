// A planner is given $100, and passes $20 of it on to a helper. Each has a key of its own.
import { refreshStatement } from './ledger-server.js';
import { button, byId, showAnswer, showVerdict } from './dom.js';

const guard = Handseal.page;
const PAYMENT = { id: 'INV-1041', amountCents: 15_00 };
const [planner, helper] = await Promise.all([Handseal.generateKeyPair(), Handseal.generateKeyPair()]);
let chain;

async function delegate() {
  const root = await guard.grant({
    subject: 'planner',
    scopes: ['money/*'],
    caps: { amountCents: 100_00 },
    maxDelegations: 1,
    holderKey: planner.publicKey,
  });
  chain = await Handseal.delegate({
    chain: [root],
    privateKey: planner.privateKey,
    subject: 'helper',
    scopes: ['money/pay_invoice'],
    caps: { amountCents: 20_00 },
    holderKey: helper.publicKey,
  });
  showVerdict('delegation-answer', true, 'The helper holds a chain of two links. Revoking the first ends both.');
  for (const each of helperButtons) each.disabled = false;
}

async function pay(presented) {
  const call = { chain, origin: 'handseal-demo', tool: 'pay_invoice', input: PAYMENT };
  const proof = await Handseal.prove({ ...call, privateKey: helper.privateKey });
  return guard.invoke('pay_invoice', { ...PAYMENT, __7h3_grant: presented, __7h3_proof: proof });
}

const helperButtons = [
  ['The helper pays $15', () => chain],
  ['The helper leaves out its link', () => JSON.stringify(JSON.parse(chain).slice(0, 1))],
].map(([label, presented]) => {
  const attempt = () => showAnswer('delegation-answer', pay(presented())).then(refreshStatement);
  return Object.assign(button(label, attempt), { disabled: true });
});

byId('delegation').append(button('Grant $100, and pass on $20', delegate), ...helperButtons);
