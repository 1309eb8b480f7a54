import { existsSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { atPath } from './files.ts';

/** Where the build puts them, beside the bundled command line. */
export const WASM_FOLDER = 'grammars';

const GRAMMAR_SCOPE = '@tree-sitter-grammars';

const beside = (path: string) => fileURLToPath(new URL(/* @vite-ignore */ path, import.meta.url));

/** The paths of tree-sitter's `runtime`, of each grammar and of `quickjs`, in a clone's installed packages. */
export function installedWasm(): Map<string, string> {
  const modules = beside('../../node_modules');
  const paths = new Map([['runtime', join(modules, 'web-tree-sitter', 'web-tree-sitter.wasm')]]);
  paths.set('quickjs', join(modules, '@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm'));
  const packages = [
    ...readdirSync(modules).filter((name) => name.startsWith('tree-sitter-')),
    ...readdirSync(join(modules, GRAMMAR_SCOPE)).map((name) => join(GRAMMAR_SCOPE, name)),
  ];
  for (const folder of packages) {
    for (const file of readdirSync(join(modules, folder))) {
      const grammar = /^tree-sitter-(.+)(?<!_only)\.wasm$/.exec(file)?.[1];
      if (grammar) paths.set(grammar, join(modules, folder, file));
    }
  }
  return paths;
}

/** One of those, from the build or, when run from source, from its package. */
export async function loadWasm(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const built = beside(WASM_FOLDER);
  const path = existsSync(built) ? join(built, `${name}.wasm`) : installedWasm().get(name);
  if (path === undefined) throw new Error(`There is no grammar named ${name}.`);
  return atPath(path, () => readFile(path));
}
