// A shop's own script. It uses WebMCP, and knows nothing of any guard.
import { byId, dollars, element, item, showVerdict } from './dom.js';

const PRICES = { Notebook: 12_00, 'Fountain pen': 38_00, 'Bottle of ink': 9_50, 'Sealing wax': 6_25 };
const cart = new Map();

const totalCents = () => [...cart].reduce((sum, [name, count]) => sum + PRICES[name] * count, 0);
const viewCart = () => ({ items: Object.fromEntries(cart), dollars: totalCents() / 100 });

function search(query) {
  const found = Object.keys(PRICES).filter((name) => name.toLowerCase().includes(query.toLowerCase()));
  byId('products').replaceChildren(...found.map((name) => item(name, dollars(PRICES[name]))));
  return found.map((name) => ({ name, dollars: PRICES[name] / 100 }));
}

function showCart() {
  byId('cart').replaceChildren(
    ...[...cart].map(([name, count]) => item(`${count} × ${name}`, dollars(PRICES[name] * count))),
  );
  byId('total').textContent = dollars(totalCents());
  byId('order').elements.dollars.value = totalCents() / 100;
  return viewCart();
}

function onSubmit(id, handle) {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    const result = handle(Object.fromEntries(new FormData(event.target)));
    if (event.agentInvoked) event.respondWith(Promise.resolve(result));
  });
}

onSubmit('search', ({ query }) => search(query));
onSubmit('add', ({ product, quantity }) => {
  cart.set(product, (cart.get(product) ?? 0) + Number(quantity));
  return showCart();
});
onSubmit('order', ({ address }) => {
  const said = cart.size ? `Ordered: ${dollars(totalCents())}, to ${address}.` : 'The cart is empty.';
  showVerdict('placed', cart.size > 0, said);
  cart.clear();
  showCart();
  return said;
});

byId('add').elements.product.append(...Object.keys(PRICES).map((name) => element('option', {}, name)));
search('');
showCart();
if (new URLSearchParams(location.search).has('every')) showVerdict('subscribed', true, 'Subscribed.');

document.modelContext?.registerTool({
  name: 'view_cart',
  description: 'Gives what is in the cart, and its total in dollars.',
  annotations: { readOnlyHint: true },
  execute: viewCart,
});
