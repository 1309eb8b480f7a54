import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type * as XGrammar from '@mlc-ai/web-xgrammar';

/** The package calls itself an ES module but holds CommonJS, which Node loads only under another name. */
function loadXGrammar(): typeof XGrammar {
  const require = createRequire(import.meta.url);
  const folder = mkdtempSync(join(tmpdir(), 'xgrammar-'));
  try {
    const copy = join(folder, 'index.cjs');
    copyFileSync(require.resolve('@mlc-ai/web-xgrammar'), copy);
    return require(copy);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The grammar engine inside WebLLM. */
export const xgrammar = loadXGrammar();

export async function accepts({ grammar }: { grammar: string }, reply: string): Promise<boolean> {
  return xgrammar.Testings.isGrammarAcceptString(await xgrammar.Grammar.fromEBNF(grammar), reply);
}
