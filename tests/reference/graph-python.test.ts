import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { djangoFolder, djangoSnapshot } from '../support/django.ts';
import { linked, outlinesOf } from '../support/graph.ts';
import { agreement } from './graph/agreement.ts';

const GRIMP_VERSION = '3.21';
const GRIMP = fileURLToPath(new URL(`../../.cache/grimp-${GRIMP_VERSION}`, import.meta.url));
const ORACLE = fileURLToPath(new URL('graph/python-oracle.py', import.meta.url));

let graph: ReturnType<typeof linked>;
let oracle: Record<'definitions' | 'unparsed' | 'modules' | 'imports', string[]>;

beforeAll(async () => {
  if (!existsSync(GRIMP)) {
    execFileSync('python3', [
      '-m',
      'pip',
      'install',
      '--quiet',
      '--target',
      GRIMP,
      `grimp==${GRIMP_VERSION}`,
    ]);
  }
  const env = { ...process.env, PYTHONPATH: GRIMP };
  // With -B, Python leaves no bytecode in the copy of Django that other tests read.
  const output = execFileSync('python3', ['-B', ORACLE, djangoFolder()], { env, maxBuffer: 2 ** 27 });
  oracle = JSON.parse(output.toString());
  const snapshot = djangoSnapshot();
  graph = linked(snapshot, await outlinesOf(snapshot));
});

test("Django's classes and functions agree with ast in name, kind and lines", () => {
  const found = graph.entities
    .filter(({ path }) => path.endsWith('.py') && !oracle.unparsed.includes(path))
    .flatMap(({ id, kind, spans }) => spans.map(({ start, end }) => `${id} ${kind} ${start}-${end}`));
  const { precision, recall } = agreement('Django definitions', found, oracle.definitions);
  expect(precision).toBeGreaterThanOrEqual(0.995);
  expect(recall).toBeGreaterThanOrEqual(0.995);
});

test("Django's import edges agree with grimp", () => {
  const modules = new Set(oracle.modules);
  const imports = graph.edges.filter(({ kind, from }) => kind === 'import' && from.endsWith('.py'));
  const found = imports.filter(({ from }) => modules.has(from)).map(({ from, to }) => `${from} -> ${to}`);
  const title = `Django imports, from the ${modules.size} files that grimp reads`;
  const { precision, recall } = agreement(title, found, oracle.imports);
  console.log(`${imports.length - found.length} more edges start in other files, and are not judged`);
  expect(precision).toBeGreaterThanOrEqual(0.95);
  expect(recall).toBeGreaterThanOrEqual(0.95);
});
