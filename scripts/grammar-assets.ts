import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Plugin } from 'vite';
import { installedWasm, WASM_FOLDER } from '../src/cli/wasm-files.ts';

/** Vite lists the licences of the modules it bundles, which leaves out files that are only copied. */
export function grammarLicenses(): Plugin {
  return {
    name: 'grammar-licenses',
    generateBundle() {
      const packages = new Set(
        [...installedWasm()].flatMap(([name, path]) => (name === 'quickjs' ? [] : dirname(path))),
      );
      const sections = [...packages].map(
        (folder) => `## ${basename(folder)}\n\n${readFileSync(join(folder, 'LICENSE'), 'utf8').trim()}\n`,
      );
      const source = ['# Licenses of tree-sitter and its grammars\n', ...sections].join('\n');
      this.emitFile({ type: 'asset', fileName: 'grammar-licenses.md', source });
    },
  };
}

/** Puts tree-sitter, its grammars and QuickJS where the bundled command line looks for them. */
export function copyGrammars(): Plugin {
  return {
    name: 'copy-grammars',
    generateBundle() {
      for (const [name, path] of installedWasm()) {
        this.emitFile({ type: 'asset', fileName: `${WASM_FOLDER}/${name}.wasm`, source: readFileSync(path) });
      }
    },
  };
}
