package dev.handseal.browser;

import static dev.handseal.testing.Fixtures.assertJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.handseal.envelope.Body;
import dev.handseal.json.Members;
import dev.handseal.jvm.BlsKey;
import dev.handseal.jvm.Inbox;
import dev.handseal.jvm.Json;
import dev.handseal.jvm.KeyPair;
import dev.handseal.jvm.Outbox;
import dev.handseal.jvm.Quorum;
import dev.handseal.jvm.SealingKey;
import dev.handseal.testing.Fixtures;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The JVM's and the module's ML-DSA, BLS and sealing, against the {@code @noble} packages under
 * Node.
 */
class IndependentCryptoTest {
  private static final String PRELUDE =
      """
      import { createHash, hkdfSync } from 'node:crypto';
      import { ml_dsa65, ml_dsa87 } from '@noble/post-quantum/ml-dsa.js';
      import { bls12_381 } from '@noble/curves/bls12-381.js';
      import { x25519 } from '@noble/curves/ed25519.js';
      import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
      import * as Handseal from './js-bindings/dist/handseal.mjs';
      const bytes = (text) => new Uint8Array(Buffer.from(text, 'base64url'));
      const text = (data) => Buffer.from(data).toString('base64url');
      const signed = ({ body, header }) => new TextEncoder().encode(Handseal.canonicalJson({ body, header }));
      const sha256 = (data) => new Uint8Array(createHash('sha256').update(data).digest());
      """;

  private static Members node(String script) throws Exception {
    Fixtures.needs(Chromium.onPath("node").isPresent(), "Node");
    BrowserTest.npm("@noble/curves/package.json");
    Process node =
        new ProcessBuilder("node", "--input-type=module")
            .directory(Fixtures.ROOT.toFile())
            .redirectErrorStream(true)
            .start();
    try (OutputStream in = node.getOutputStream()) {
      in.write(
          (PRELUDE + "console.log(JSON.stringify(await (async () => {" + script + "})()))")
              .getBytes(UTF_8));
    }
    String output = new String(node.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, node.waitFor(), output);
    return new Members("Node's answer", Json.parse(output));
  }

  @ParameterizedTest
  @ValueSource(strings = {"65", "87"})
  void mlDsaAgreesAnd7h3sBareKeysServe(String level) throws Exception {
    KeyPair key = KeyPair.generate("ML-DSA-" + level);
    Members noble =
        node(
            """
            const [dsa, envelope] = [ml_dsa%s, %s];
            const { publicKey, secretKey } = dsa.keygen(bytes('%s').slice(-32));
            const holds = dsa.verify(bytes(envelope.signature.value), signed(envelope), publicKey) && envelope.signature.keyId === text(sha256(publicKey)).slice(0, 16);
            envelope.body.content = 'theirs';
            envelope.signature.value = text(dsa.sign(signed(envelope), secretKey));
            return { holds, envelope, publicKey: text(publicKey), secretKey: text(secretKey) };
            """
                .formatted(level, Outbox.of("a", key).sign("b", Body.task("é")), key.privateKey()));
    assertTrue(noble.flag("holds", false));
    Inbox inbox = Inbox.builder("b").sender("a", noble.text("publicKey")).build();
    assertEquals("theirs", inbox.open("" + noble.json().get("envelope")).content());
    assertEquals(
        "x",
        inbox
            .open(Outbox.withExpandedKey("a", noble.text("secretKey")).sign("b", Body.task("x")))
            .content());
  }

  @Test
  void blsAgrees() throws Exception {
    BlsKey ours = BlsKey.generate();
    String draft = Quorum.draft("board", "b", Body.task("wire"), Duration.ofMinutes(5));
    String setUp =
        "const bls = bls12_381.longSignatures; const point = (envelope) => bls.hash(sha256(signed(envelope)), 'BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_');";
    Members theirs =
        node(
            setUp
                + """
            const { secretKey, publicKey } = bls.keygen();
            const proof = bls.sign(bls.hash(publicKey.toBytes(), 'BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_'), secretKey);
            return { publicKey: text(publicKey.toBytes()), proof: text(proof.toBytes()), signature: text(bls.sign(point(%s), secretKey).toBytes()) };
            """
                    .formatted(draft));
    Quorum quorum =
        Quorum.of(2)
            .with("x", ours.publicKey(), ours.proofOfPossession())
            .with("y", theirs.text("publicKey"), theirs.text("proof"));
    String envelope =
        quorum.combine(draft, Map.of("x", ours.sign(draft), "y", theirs.text("signature")));
    assertTrue(
        node(setUp
                + """
            const [envelope, key] = [%s, bls.aggregatePublicKeys([bytes('%s'), bytes('%s')])];
            const { value, keyId } = envelope.thresholdSignature;
            return { holds: bls.verify(bytes(value), point(envelope), key) && keyId === text(key.toBytes().slice(0, 16)) };
            """
                    .formatted(envelope, ours.publicKey(), theirs.text("publicKey")))
            .flag("holds", false));
  }

  @Test
  void whatTheJvmAndTheModuleSealOpensElsewhere() throws Exception {
    SealingKey key = SealingKey.generate();
    Members opened =
        node(
            """
            const open = (envelope) => {
              const { ephemeralPublic, nonce, ciphertext, tag } = JSON.parse(Buffer.from(envelope.body.content, 'base64url'));
              const secret = new Uint8Array(hkdfSync('sha256', x25519.getSharedSecret(bytes('%s'), bytes(ephemeralPublic)), bytes(nonce), '7h3-enc/1', 32));
              return JSON.parse(Buffer.from(chacha20poly1305(secret, bytes(nonce)).decrypt(Buffer.concat([bytes(ciphertext), bytes(tag)])))).content;
            };
            const out = await Handseal.outbox({ name: 'a', secret: 's' });
            return { jvm: open(%s), module: open(JSON.parse(await out.sign({ recipient: 'b', content: 'ü', sealFor: '%s' }))) };
            """
                .formatted(
                    key.privateKey(),
                    Outbox.withSecret("a", "s")
                        .sealedFor(key.publicKey())
                        .sign("b", Body.task("é")),
                    key.publicKey()));
    assertJson("{'jvm':'é','module':'ü'}", opened.json());
  }
}
