import js from '@eslint/js';

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      // tsc checks for undefined globals.
      'no-undef': 'off',
      // Bot names, responses and stderr are untrusted and must never be parsed as HTML.
      'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }))],
    },
  },
  {
    // A page's scripts are concatenated, so they share one top-level scope.
    files: ['arena/report/html/web/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: { 'no-unused-vars': ['error', { vars: 'local' }] },
  },
];
