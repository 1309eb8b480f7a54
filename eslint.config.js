import { dirname, relative, resolve, sep } from 'node:path';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

/** A folder imports only those before it, which is what keeps labels and scores from explorers. */
const LAYERS = [
  'text',
  'snapshot',
  'shell',
  'graph',
  'search',
  'models',
  'trace',
  'explorers',
  'datasets',
  'scoring',
  'experiments',
  'fitting',
  'pairs',
  'share',
  'store',
  'app',
  'ui',
  'cli',
];

/** The same inside ui/. Folders that fall under one `*` may not import each other. */
const UI_LAYERS = [
  'shell',
  'components',
  'components/code',
  'components/figure',
  'components/graph',
  'components/share',
  'components/models',
  'components/*',
  'screens/*',
];

/** The only code that may touch the DOM, IndexedDB or Node. The rest runs in a worker and in Node alike. */
const HOST_LAYERS = ['store', 'app', 'ui', 'cli'];
const ADAPTERS = ['src/models/browser/**'];
const HOST_GLOBALS = [
  'window',
  'document',
  'navigator',
  'location',
  'indexedDB',
  'localStorage',
  'caches',
  'process',
  'Buffer',
];

function importRules(layer, index) {
  const later = LAYERS.slice(index + 1);
  const patterns = [];
  if (later.length > 0) {
    patterns.push({
      regex: `^(\\.\\./)+(src/)?(${later.join('|')})/`,
      message: `${layer}/ may import only the folders listed before it in eslint.config.js.`,
    });
  }
  if (layer !== 'cli') patterns.push({ regex: '^node:', message: 'Only cli/ may use Node.' });
  if (!HOST_LAYERS.includes(layer)) {
    patterns.push({
      regex: '^(dexie|svelte)(/|$)',
      message: 'Only store/, app/ and ui/ may use the browser.',
    });
  }
  return forbidImports(`src/${layer}/**`, patterns);
}

function forbidImports(files, patterns) {
  return {
    files: [files],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      // The rule above does not see `import()`.
      'no-restricted-syntax': [
        'error',
        ...patterns.map(({ regex, message }) => ({
          selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\u002F')}/]`,
          message,
        })),
      ],
    },
  };
}

/** A file's folder, with its rank among UI_LAYERS. What lies in ui/ itself puts the app together, and comes last. */
function uiLayerOf(file) {
  const [top, name] = relative(resolve(import.meta.dirname, 'src/ui'), dirname(file)).split(sep);
  if (top === '..') return { rank: -1 };
  const folder = name ? `${top}/${name}` : top;
  const rank = UI_LAYERS.findIndex((layer) => layer === folder || layer === `${top}/*`);
  return { folder, rank: rank < 0 ? Infinity : rank };
}

/** It resolves paths, since a pattern cannot tell the screen `../graph/` from the layer `../../../graph/`. */
const uiLayers = {
  create: (context) => ({
    ':matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration)[source.value=/^\\./]'({
      source,
    }) {
      const importer = uiLayerOf(context.filename);
      const imported = uiLayerOf(resolve(dirname(context.filename), source.value));
      if (imported.folder === importer.folder || imported.rank < importer.rank) return;
      const message = `ui/${importer.folder} may import only the folders listed before it in eslint.config.js.`;
      context.report({ node: source, message });
    },
  }),
};

export default defineConfig(
  globalIgnores(['dist', '.cache', 'test-results']),
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['src/**/*.{ts,svelte}', 'workers/**/*.ts', 'bench/**/*.ts', 'scripts/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ['tests/**/*.ts', '*.ts'], extends: [ts.configs.recommended] },
  svelte.configs.recommended,
  svelte.configs.prettier,
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    // ESLint cannot see the types that flow through markup; svelte-check can, and checks them.
    files: ['**/*.svelte'],
    rules: Object.fromEntries(
      ['argument', 'assignment', 'call', 'member-access', 'return'].map((use) => [
        `@typescript-eslint/no-unsafe-${use}`,
        'off',
      ]),
    ),
  },
  {
    // The project declares no enum and uses no Svelte store, and these two take a minute to find that out.
    rules: {
      '@typescript-eslint/no-unsafe-enum-assignment': 'off',
      'svelte/require-store-reactive-access': 'off',
    },
  },
  LAYERS.map(importRules),
  forbidImports('workers/**', [{ regex: '/src/ui/', message: 'A worker draws nothing. Move that to app/.' }]),
  {
    files: ['src/ui/**'],
    plugins: { dowser: { rules: { 'ui-layers': uiLayers } } },
    rules: { 'dowser/ui-layers': 'error' },
  },
  {
    files: ['src/**'],
    ignores: [...HOST_LAYERS.map((layer) => `src/${layer}/**`), ...ADAPTERS],
    rules: { 'no-restricted-globals': ['error', ...HOST_GLOBALS] },
  },
);
