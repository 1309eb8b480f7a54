import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { readRepairs, type Repair } from '../datasets/repairs.ts';
import { decodeText } from '../text/decode.ts';
import { atPath, isFolder, readAs } from './files.ts';

/** From the folder named `repair` beside a file of predictions. */
export function repairsBeside(predictions: string, meanPrice?: number): Promise<Repair[]> {
  const folder = join(dirname(predictions), 'repair');
  return atPath(folder, async () => {
    if (!isFolder(folder)) throw new Error("Make this folder, and put SWE-bench's report in it.");
    const names = await readdir(folder, { recursive: true });
    const textOf = (name: string) => readAs(join(folder, name), (bytes) => decodeText(bytes) ?? '');
    return readRepairs(
      names.map((name) => ({ name, text: () => textOf(name) })),
      meanPrice,
    );
  });
}
