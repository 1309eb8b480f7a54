import { defineConfig } from 'vite';
import { copyGrammars, grammarLicenses } from './scripts/grammar-assets.ts';

/** The command line and the library are bundled whole. The package needs zod only for the library's types. */
export default defineConfig({
  publicDir: false,
  plugins: [copyGrammars(), grammarLicenses()],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    ssrEmitAssets: true,
    target: 'node20',
    outDir: 'dist/cli',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      checks: { bundlerTimings: false, eval: false },
      input: {
        main: 'src/cli/main.ts',
        library: 'src/index.ts',
        'shell-thread': 'src/cli/shell-thread.ts',
        'script-thread': 'src/cli/script-thread.ts',
        'lane-thread': 'src/cli/lanes/lane-thread.ts',
        'parser-thread': 'src/cli/parser-thread.ts',
      },
      // Beside the entries, because modules find the package's files from their own address.
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
