import { join } from 'node:path';
import { toJsonLines } from '../../src/datasets/json-lines.ts';
import { dowser } from './cli.ts';
import { commitAll } from './folders.ts';
import { tinyGguf } from './tiny-gguf.ts';
import { writeFiles } from './write-files.ts';

/** The 32-bit build, which suits every GPU. */
export const GPU_MODEL = 'Qwen3-0.6B-q4f32_1-MLC';

/** A GGUF file, and a folder that is laid out as WebLLM's are but holds no model. */
export const MODEL_FILES = {
  'tiny model.gguf': tinyGguf(),
  [`${GPU_MODEL}/mlc-chat-config.json`]: '{}',
  [`${GPU_MODEL}/tokenizer.json`]: '{}',
  [`${GPU_MODEL}/tensor-cache.json`]: JSON.stringify({ records: [{ dataPath: 'shard.bin', nbytes: 4 }] }),
  [`${GPU_MODEL}/shard.bin`]: '1234',
  [`${GPU_MODEL}/library.wasm`]: '\0asm',
};

/** Writes `shop.dowser` into the folder: one task, whose fix is in `tax.py`. */
export async function writeShopPack(cwd: string, name: string): Promise<void> {
  writeFiles(cwd, { 'shop/tax.py': 'def vat(): pass\n', 'shop/cart.py': 'def total(): pass\n' });
  const ids = { instance_id: 'shop-1', repo: 'acme/shop' };
  writeFiles(cwd, {
    'dirs.json': JSON.stringify({ 'acme/shop': 'shop' }),
    'set/tasks.jsonl': toJsonLines([
      { ...ids, problem_statement: 'Wrong vat', base_commit: commitAll(join(cwd, 'shop')) },
    ]),
    'set/labels.jsonl': toJsonLines([{ ...ids, gold_files: ['tax.py'] }]),
  });
  const options = ['--dataset', 'set', '--git-dirs', 'dirs.json', '--name', name, '--out', 'shop.dowser'];
  const { code, stderr } = await dowser(['pack', ...options], { cwd });
  if (code !== 0) throw new Error(stderr);
}
