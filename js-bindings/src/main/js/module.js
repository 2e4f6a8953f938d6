// The ES module. The bundler supplies `program`, with every part but the Ed25519 fallback inside.
const api = {};

program().install(api, (name) =>
  name === 'ed25519' ? import('./handseal-ed25519.mjs').then((part) => part.default) : undefined,
);

export const {
  approveCard,
  checkCard,
  diffCards,
  diffManifests,
  revokeCard,
  signCard,
  signUpdate,
  verifyCard,
  verifyUpdate,
  canonicalJson,
  delegate,
  diffAgainstManifest,
  generateKeyPair,
  guard,
  isWebMcpSupported,
  manifestEntry,
  prove,
  sanitize,
  signManifest,
  spotlight,
  verifyChain,
  verifyGrant,
  verifyManifest,
} = api;
