/**
 * Makes .cache/models/NAME-TYPE.gguf from a SmolLM model's published weights, unless it is there, and
 * prints its path. Needs Python 3 with pip.
 *
 *     npx tsx scripts/test-model.ts [SmolLM2-135M-Instruct] [Q8_0]
 */
import { execFileSync } from 'node:child_process';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const REVISIONS = new Map([
  ['SmolLM2-135M-Instruct', '12fd25f77366fa6b3b4b768ec3050bf629380bac'],
  ['SmolLM2-360M-Instruct', 'a10cc1512eabd3dde888204e902eca88bddb4951'],
  ['SmolLM2-1.7B-Instruct', '31b70e2e869a7173562077fd711b654946d38674'],
  ['SmolLM3-3B', 'fcdab600285a1a9288ed2b08a38e2499bb9cca79'],
]);
const TYPES = ['F16', 'Q8_0', 'Q4_0'];
const REQUIREMENTS = ['gguf==0.19.0', 'huggingface_hub'];

const cache = join(import.meta.dirname, '../.cache/models');
const packages = join(cache, 'python');

function python(...args: string[]): void {
  execFileSync(process.env.PYTHON ?? 'python3', args, {
    env: { ...process.env, PYTHONPATH: packages },
    stdio: ['ignore', process.stderr, process.stderr],
  });
}

/** Only finished work gets the final name, so an interrupted run is never mistaken for a cached one. */
function makeOnce(path: string, make: (draft: string) => void): void {
  if (existsSync(path)) return;
  const draft = `${path}.draft`;
  rmSync(draft, { recursive: true, force: true });
  make(draft);
  renameSync(draft, path);
}

const [name = 'SmolLM2-135M-Instruct', type = 'Q8_0'] = process.argv.slice(2);
const revision = REVISIONS.get(name);
if (!revision || !TYPES.includes(type)) {
  console.error(`Usage: test-model.ts [${[...REVISIONS.keys()].join('|')}] [${TYPES.join('|')}]`);
  process.exit(2);
}

const gguf = join(cache, `${name}-${type}.gguf`);
makeOnce(gguf, (draft) => {
  makeOnce(packages, (target) => python('-m', 'pip', 'install', '-q', '--target', target, ...REQUIREMENTS));
  python(join(import.meta.dirname, 'smollm-to-gguf.py'), `HuggingFaceTB/${name}`, revision, type, draft);
});
console.log(gguf);
