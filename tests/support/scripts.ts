import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { ScriptSandbox } from '../../src/explorers/scripts/sandbox.ts';

export const templateCode = (name: string) => readFileSync(`examples/templates/${name}.js`, 'utf8');

/** The command line's own thread, as it was built. */
export const SCRIPTS = new ScriptSandbox(() => {
  const worker = new Worker(new URL('../../dist/cli/script-thread.js', import.meta.url));
  const interpreter = wrap(nodeEndpoint(worker));
  return {
    call: (ask) => ask(interpreter),
    use: (isInUse) => (isInUse ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
});

const body = (code: string) => `export default async function explore(context) {\n  ${code}\n}\n`;

/** Each with its status and its message. The tab and the terminal must agree on them. */
export const BAD_SCRIPTS: Record<string, [code: string, status: string, message: RegExp]> = {
  'loops for ever': [
    body('for (;;) {}'),
    'timeout',
    /^Line \d: There was no answer within 1 s\. Does a loop/,
  ],
  'loops over calls': [body('for (;;) await context.scout();'), 'timeout', /no answer within 1 s/],
  'loops and catches': [body('for (;;) try { for (;;) {} } catch {}'), 'timeout', /no answer within 1 s/],
  backtracks: [body(`/(a+)+$/.test('a'.repeat(99) + '!');`), 'timeout', /no answer within 1 s/],
  'eats memory': [
    body('const all = []; for (;;) all.push(new Uint8Array(2e7));'),
    'crashed',
    /more than its 256 MB of memory/,
  ],
  recurses: [body('const f = () => f() + 1; f();'), 'crashed', /calls went too deep/],
  throws: [body('null.x;'), 'crashed', /^Line 2: TypeError: /],
  'throws a string': [body(`throw 'oh';`), 'crashed', /^It threw "oh"\.$/],
  'cannot be parsed': [body('let = = 1;'), 'crashed', /^Line 2: SyntaxError: /],
  'exports nothing': ['const a = 1;', 'crashed', /must export a function/],
  'never settles': [body('await new Promise(() => {});'), 'crashed', /nothing will settle/],
  'calls wrongly': [body('await context.read(7);'), 'crashed', /^Line 2: read\(\): "path" is wrong/],
  'returns nothing': [body(''), 'invalid', /^The answer is missing\. It must be a list of paths/],
  'returns nonsense': [body('return { a: 1 };'), 'invalid', /^The answer is \{"a":1\}\./],
  'returns numbers': [body('return ["a.js", 2];'), 'invalid', /^Item 2 of the answer is 2\./],
  fetches: [body(`await fetch('http://127.0.0.1:1/');`), 'crashed', /^Line 2: 'fetch' .* no network/],
  stores: [body(`localStorage.getItem('dowser.endpoint');`), 'crashed', /^Line 2: .* no network, storage/],
  'opens IndexedDB': [body(`indexedDB.open('dowser');`), 'crashed', /no network, storage/],
  imports: [`import fs from 'node:fs';\n${body('return fs;')}`, 'crashed', /cannot import "node:fs"/],
  'imports later': [body(`await import('node:fs');`), 'crashed', /cannot import "node:fs"/],
};
