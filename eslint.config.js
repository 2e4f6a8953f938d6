import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/target/', '**/dist/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Handseal: 'readonly' } },
    rules: { eqeqeq: 'error', 'no-eval': 'error', 'no-implied-eval': 'error', 'no-var': 'error' },
  },
  {
    // The bundler supplies these.
    files: ['js-bindings/src/main/js/*.js'],
    languageOptions: { globals: { program: 'readonly', integrity: 'readonly' } },
  },
  {
    // They become parts of what the bundler writes, and share its names.
    files: ['js-bindings/src/main/js/runtime.js', 'js-bindings/src/main/js/wasm-*.js'],
    rules: { 'no-undef': 'off', 'no-unused-vars': 'off' },
  },
];
