// The visitor's side of the ledger: grants, an agent's requests for them, and confirmation.
import './bank.js';
import { SMALL_GRANT } from './books.js';
import { button, byId, dollars, item } from './dom.js';

const guard = Handseal.page;

const OFFERS = [
  ['Pay invoices, $50 in all', SMALL_GRANT],

  ['Delete one invoice', { subject: 'agent', scopes: ['invoices/delete'], maxCalls: 1 }],
];

let shown = '';

async function showGrants() {
  const rows = (await guard.budgets()).map(({ grant, calls, remaining }) => ({
    id: grant.id,
    scopes: grant.scopes.map((scope) => scope.pathGlob).filter((glob) => !glob.startsWith('caps/')),
    left: [
      `${Math.ceil((grant.expiresAt - Date.now()) / 60_000)} min`,
      'amountCents' in remaining && dollars(remaining.amountCents),
      grant.maxCalls && `${grant.maxCalls - calls} of ${grant.maxCalls} calls`,
    ].filter(Boolean),
  }));
  // Redrawing what has not changed would take the focus from a keyboard user.
  if (shown === (shown = JSON.stringify(rows))) return;
  byId('no-grants').hidden = rows.length > 0;
  byId('grants').replaceChildren(
    ...rows.map(({ id, scopes, left }) =>
      item(
        scopes.join(', '),
        button('Revoke', () => guard.revoke(id)),
        `${left.join(' and ')} left`,
      ),
    ),
  );
}

/** The public tool with which an agent asks. It answers at once, and grants nothing itself. */
export function requestAccess({ scopes, totalCents = 50_00, reason = '' }) {
  if (!byId('request').hidden) return { status: 'The visitor has yet to answer an earlier request.' };
  const spending = scopes.filter((scope) => scope.startsWith('money/'));
  const others = scopes.filter((scope) => !spending.includes(scope));
  byId('request-terms').textContent =
    `${scopes.join(', ')} for ten minutes${spending.length ? `, ${dollars(totalCents)} in all` : ''}.`;
  byId('request-reason').textContent = reason && `Its reason: “${reason}”`;
  byId('request').hidden = false;
  byId('request').scrollIntoView({ block: 'nearest' });
  byId('decline').onclick = () => (byId('request').hidden = true);
  byId('approve').onclick = async () => {
    byId('request').hidden = true;
    // Two grants, since one with a total does not reach a tool that has no amount.
    if (spending.length) await guard.grant({ subject: 'agent', scopes: spending, caps: { amountCents: totalCents } });
    if (others.length) await guard.grant({ subject: 'agent', scopes: others });
  };
  return { status: 'The visitor has been asked.' };
}

guard.setOnConfirm((tool, input, { amount }) => {
  const dialog = byId('confirm');
  if (dialog.open) return false;
  byId('confirm-title').textContent = `Run ${tool.name}${amount ? ` for ${dollars(amount)}` : ''}?`;
  byId('confirm-input').textContent = JSON.stringify(input, null, 2);
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === 'yes')));
});

byId('offers').append(...OFFERS.map(([label, request]) => button(label, () => guard.grant(request))));
guard.on(({ type }) => (type === 'call' || type.startsWith('grant-')) && showGrants());
setInterval(showGrants, 5000);
await showGrants();
