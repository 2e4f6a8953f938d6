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
    // The bundler supplies these two.
    files: ['js-bindings/src/main/js/*.js'],
    languageOptions: { globals: { program: 'readonly', integrity: 'readonly' } },
  },
  {
    // Its names are those of TeaVM's output, which it becomes a part of.
    files: ['js-bindings/src/main/js/runtime.js'],
    rules: { 'no-undef': 'off', 'no-unused-vars': 'off' },
  },
];
