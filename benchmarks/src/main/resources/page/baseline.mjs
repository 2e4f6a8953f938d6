// 7h3's work for one call, in plain JavaScript on WebCrypto: verify the held grants in turn until
// one covers the call, hash the input, sign the receipt and hash it. Keys are imported once, the
// browser's own hex and base64 are used, and nothing is stored or validated.
const encoder = new TextEncoder();
const BASE64URL = { alphabet: 'base64url', omitPadding: true };
const NO_HASH = '0'.repeat(64);

function canonical(value) {
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  let members = '';
  for (const name of Object.keys(value).sort()) {
    members += `${members && ','}${JSON.stringify(name)}:${canonical(value[name])}`;
  }
  return `{${members}}`;
}

const bytes = (value) => encoder.encode(canonical(value));
const hash = async (value) => new Uint8Array(await crypto.subtle.digest('SHA-256', bytes(value))).toHex();

function verify(key, { signature, ...body }) {
  return crypto.subtle.verify('Ed25519', key, Uint8Array.fromBase64(signature, BASE64URL), bytes(body));
}

function importKey(format, text, usage) {
  return crypto.subtle.importKey(format, Uint8Array.fromBase64(text, BASE64URL), 'Ed25519', false, [usage]);
}

function covers(grant, scope, cents) {
  let covered = false;
  for (const { pathGlob } of grant.scopes) {
    if (pathGlob.startsWith('caps/cents/') && cents > Number(pathGlob.slice(11))) return false;
    covered ||= pathGlob.endsWith('*') ? scope.startsWith(pathGlob.slice(0, -1)) : pathGlob === scope;
  }
  return covered;
}

export async function baseline(keys) {
  const privateKey = await importKey('pkcs8', keys.privateKey, 'sign');
  const publicKey = await importKey('spki', keys.publicKey, 'verify');
  let seq = 0;
  let prevHash = NO_HASH;

  async function call(grants, tool, input) {
    let grantId = null;
    for (const grant of grants) {
      if ((await verify(publicKey, grant)) && Date.now() < grant.expiresAt && covers(grant, tool.scope, input.cents)) {
        grantId = grant.id;
        break;
      }
    }
    const receipt = {
      seq,
      id: `rcpt-${seq++}-${prevHash.slice(0, 8)}`,
      timestampMs: Date.now(),
      tool: tool.name,
      scope: tool.scope,
      method: 'WRITE',
      outcome: grantId ? 'allowed' : 'refused',
      grantId,
      inputHash: await hash(input),
      prevHash,
      keyId: 'baseline',
    };
    receipt.signature = new Uint8Array(await crypto.subtle.sign('Ed25519', privateKey, bytes(receipt))).toBase64(
      BASE64URL,
    );
    prevHash = await hash(receipt);
    return grantId ? { ok: true, result: await tool.execute(input), receiptId: receipt.id } : { ok: false };
  }

  async function verifyChain(receipts) {
    let before = NO_HASH;
    for (const [at, receipt] of receipts.entries()) {
      if (receipt.seq !== at || receipt.prevHash !== before || !(await verify(publicKey, receipt)))
        return { ok: false };
      before = await hash(receipt);
    }
    return { ok: true };
  }

  return { call, verifyChain };
}
