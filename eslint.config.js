import js from '@eslint/js';
import globals from 'globals';

// Text from a project is shown as text, so nothing in the page may parse markup.
const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'createContextualFragment'];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['src/editor/page/**'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-restricted-properties': [
        'error',
        ...markup.map((property) => ({ property, message: 'Build elements with h().' })),
      ],
    },
  },
  { files: ['tests/page/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
