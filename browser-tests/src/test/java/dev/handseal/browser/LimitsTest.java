package dev.handseal.browser;

import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import dev.handseal.testing.Fixtures;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The page's limits, just under and far over, in a Node with 256 MB of heap. */
class LimitsTest {
  private static final String SCRIPT =
      """
      const g = api.guard({ origin: 'o' }), MIB = 1 << 20, said = [];
      const say = (work) => work.then((result) => result?.detail ?? 'fine', (error) => error.message).then((text) => said.push(text));
      const tool = (name, more) => g.registerTool({ name, description: '', scope: 'public', execute() {}, ...more });
      const nest = (depth, wrap, value) => { while (depth--) value = wrap(value); return value; };
      const grant = (scopes) => g.grant({ subject: 'a', scopes });
      await tool('t');
      await say(g.invoke('t', { a: 'x'.repeat(MIB - 8) }));
      await say(g.invoke('t', { a: Array.from({ length: MIB / 3 - 3 }, () => ({})) }));
      await say(g.invoke('t', nest(64, (a) => ({ a }), 1)));
      await say(grant(Array(256).fill('*a'.repeat(512))));
      await say(g.invoke('t', { a: 'x'.repeat(400 * MIB) }));
      await say(g.invoke('t', { a: nest(60, (a) => [a, a], {}) }));
      await say(g.invoke('t', nest(100000, (a) => ({ a }), 1)));
      await say(grant(Array(50000).fill('a')));
      await say(grant(new Array(1e9)));
      await say(api.verifyManifest('[' + '{},'.repeat(10 * MIB) + '{}]', g.publicKey()));
      await say(api.diffAgainstManifest(new Array(1e9), {}));

      const $defs = { d40: {} };
      for (let i = 0; i < 40; i++) $defs['d' + i] = { allOf: Array(2).fill({ $ref: '#/$defs/d' + (i + 1) }) };
      await tool('doubling', { inputSchema: { $defs, $ref: '#/$defs/d0' } });
      await say(g.invoke('doubling', {}));
      await say(tool('circle', { inputSchema: { $defs: { a: { $ref: '#/$defs/b' }, b: { $ref: '#/$defs/a' } }, $ref: '#/$defs/a' } }));
      await say(tool('itself', { inputSchema: { allOf: [{ $ref: '#' }] } }).then(() => g.invoke('itself', {})));
      await say((async () => { for (let i = 0; ; i++) await tool('t' + i); })());
      console.log(said.join('\\n'));
      """;

  @Test
  void eachLimitIsRefusedByNameAndNoReferenceHangs() throws Exception {
    Fixtures.needs(Chromium.onPath("node").isPresent(), "Node");
    String module =
        "import * as api from '"
            + Fixtures.ROOT.resolve("js-bindings/dist/handseal.mjs").toUri()
            + "';";
    assertLinesMatch(
        Stream.of(
                "^fine",
                "^fine",
                "^fine",
                "^fine",
                "1 MiB",
                "1 MiB",
                "64 levels",
                "256",
                "1 MiB",
                "4 MiB",
                "2048",
                "step budget",
                "\\$ref",
                "(\\$ref|step budget)",
                "2048")
            .map(part -> ".*" + part + ".*"),
        Commands.run(
                0, "node", "--max-old-space-size=256", "--input-type=module", "-e", module + SCRIPT)
            .lines());
  }
}
