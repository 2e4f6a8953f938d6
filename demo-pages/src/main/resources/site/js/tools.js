// The same file is what the command line signs, so the page and the manifest cannot drift apart.
const definitions = await (await fetch('/tools.json')).json();

/** Registers tools by name. Each is its handler, or `{ execute, amount }`. */
export function offer(guard, tools) {
  return Promise.all(
    Object.entries(tools).map(([name, code]) => {
      const { execute = code, amount } = code;
      const definition = definitions.find((tool) => tool.name === name);
      return guard.registerTool({ ...definition, execute, ...(amount && { limit: { ...definition.limit, amount } }) });
    }),
  );
}

/** A guard of its own, whose tools no agent is offered and whose records end with the page. */
export const sandbox = () => Handseal.guard({ origin: 'ledger.example', storage: 'memory', modelContext: null });
