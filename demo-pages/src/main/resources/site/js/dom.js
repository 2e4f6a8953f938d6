export const byId = (id) => document.getElementById(id);

/** Makes an element. Strings among the children become text, never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick) => element('button', { type: 'button', onclick }, label);
export const badge = (text, tone = '') => element('span', { className: `badge ${tone}` }, text);
export const soft = (text) => element('p', { className: 'soft' }, text);

/** A list item with a label on the left, something on the right, and perhaps a line below. */
export const item = (label, side, detail) =>
  element(
    'li',
    {},
    element('div', { className: 'split' }, element('span', {}, label), side),
    detail ? soft(detail) : '',
  );

export function showVerdict(id, ok, text) {
  Object.assign(byId(id), { className: `verdict ${ok ? 'good' : 'bad'}`, textContent: text });
}

/** Shows how a call came out: allowed, refused, or failed with an error. */
export async function showAnswer(id, call) {
  const answer = await call.catch((error) => ({ content: [{ text: error.message }] }));
  showVerdict(id, answer.ok, answer.ok ? `Allowed: ${JSON.stringify(answer.result)}` : answer.content[0].text);
}

const USD = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
export const dollars = (cents) => USD.format(cents / 100);
