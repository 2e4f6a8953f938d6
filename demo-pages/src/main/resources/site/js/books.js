/** A small firm's books, and the tools that work on them. They know nothing of any guard. */
export function openBooks(onChange = () => {}) {
  const books = {
    invoices: [
      { id: 'INV-1038', customer: 'Example Bakery', cents: 96_00, owedCents: 0, status: 'paid' },
      { id: 'INV-1039', customer: 'Sample Freight', cents: 320_00, owedCents: 0, status: 'paid' },
      { id: 'INV-1041', customer: 'Demo Print Works', cents: 420_00, owedCents: 420_00, status: 'open' },
      { id: 'INV-1042', customer: 'Test Timber', cents: 1850_00, owedCents: 1850_00, status: 'open' },
      { id: 'INV-1043', customer: 'Example Bakery', cents: 47_50, owedCents: 47_50, status: 'open' },
    ],
    movedCents: 0,
    owedCents: () => books.invoices.reduce((sum, invoice) => sum + invoice.owedCents, 0),
  };
  const customers = [...new Set(books.invoices.map(({ customer }) => customer))];
  let lastNumber = 1043;

  function find(id, status) {
    const invoice = books.invoices.find((each) => each.id === id && (!status || each.status === status));
    if (!invoice) throw new Error(`There is no ${status ?? 'such'} invoice ${id}.`);
    return invoice;
  }

  function changed(result, movedCents = 0) {
    books.movedCents += movedCents;
    onChange();
    return result;
  }

  /** Another call may have got there since the amount was checked. Then nothing is spent. */
  function stillOwing(id, status, cents, release) {
    const invoice = books.invoices.find((each) => each.id === id && each.status === status);
    if (invoice && (status !== 'open' || cents <= invoice.owedCents)) return invoice;
    release();
    throw new Error(`Invoice ${id} has changed.`);
  }

  books.tools = {
    list_invoices: ({ status }) => books.invoices.filter((invoice) => !status || invoice.status === status),
    get_invoice: ({ id }) => find(id),
    get_outstanding_balance: () => ({ cents: books.owedCents() }),
    create_invoice({ customer, amountCents: cents }) {
      const invoice = { id: `INV-${++lastNumber}`, customer, cents, owedCents: cents, status: 'open' };
      books.invoices.push(invoice);
      return changed(invoice);
    },
    pay_invoice: {
      amount: ({ id, amountCents = Infinity }) => Math.min(amountCents, find(id, 'open').owedCents),
      execute({ id }, { amount, release }) {
        const invoice = stillOwing(id, 'open', amount, release);
        invoice.owedCents -= amount;
        if (invoice.owedCents === 0) invoice.status = 'paid';
        return changed({ id, paidCents: amount }, amount);
      },
    },
    issue_refund: {
      amount: ({ id }) => find(id, 'paid').cents,
      execute({ id }, { amount, release }) {
        stillOwing(id, 'paid', amount, release).status = 'refunded';
        return changed({ id, refundedCents: amount }, amount);
      },
    },
    delete_invoice({ id }) {
      books.invoices.splice(books.invoices.indexOf(find(id)), 1);
      return changed({ deleted: id });
    },
    export_customers: () =>
      customers.map((name) => ({ name, email: `accounts@${name.toLowerCase().replaceAll(' ', '-')}.example` })),
    wire_funds: ({ account, amountCents }) => changed({ account, wiredCents: amountCents }, amountCents),
  };
  return books;
}

/** What the visitor means the agent to have: invoices paid, $50 in all, for ten minutes. */
export const SMALL_GRANT = {
  subject: 'agent',
  scopes: ['money/pay_invoice'],
  caps: { amountCents: 50_00 },
  ttlMs: 600_000,
};
