// Requests that go around the page's guard, and what the server has on record.
import { post, statement, understate } from './bank.js';
import { button, byId, dollars, showAnswer } from './dom.js';

const guard = Handseal.page;
const LARGE = { id: 'INV-1042', amountCents: 1850_00 };

async function showStatement() {
  await guard.sync();
  const { movedCents, refused, uploaded } = await statement();
  byId('statement').textContent =
    `Moved: ${dollars(movedCents)}. Refused: ${refused}. Receipts from this page: ${uploaded}.`;
}

export const refreshStatement = () =>
  showStatement().catch((error) => (byId('statement').textContent = `The server is out of reach: ${error.message}`));

const attempt = (label, work) => button(label, () => showAnswer('server-answer', work()).then(refreshStatement));

byId('bypass').append(
  attempt('Skip the guard, and pay $1,850', () => post(fetch, '/api/payments', LARGE)),
  attempt('Tell the guard $1, and pay $1,850', () => understate(LARGE)),
);
