import * as z from 'zod';
import entries from '../../datasets/catalogue.json' with { type: 'json' };
import type { Manifests } from './manifests.ts';

export const HUB_URL = 'https://huggingface.co';

const benchmarkSchema = z.object({
  /** What `dowser import` calls it. */
  key: z.string(),
  name: z.string(),
  about: z.string(),
  credit: z.string(),
  /** On Hugging Face. */
  repository: z.string(),
  /** A commit, so that everyone gets the same tasks. */
  revision: z.string(),
  split: z.string(),
  /** Before exclusions. */
  rows: z.int(),
  /** If it is only the tasks of some repositories: the bytes of the largest snapshot of each. */
  repos: z.record(z.string(), z.int()).optional(),
});
export type Benchmark = z.infer<typeof benchmarkSchema>;

export const CATALOGUE = z.array(benchmarkSchema).parse(entries);

/** Real issues whose code is quick to get. */
export const SELECTION = benchmarkSchema.parse(CATALOGUE.find(({ repos }) => repos));

/** "swe-bench-lite", "Lite" and "SWE-bench/SWE-bench_Lite" are all the same one. */
export function findBenchmark(name: string): Benchmark | undefined {
  const bare = (text: string) =>
    text
      .toLowerCase()
      .replace(/[\s_-]/g, '')
      .replace(/^swebench/, '');
  return CATALOGUE.find(({ key, repository }) => [key, repository].map(bare).includes(bare(name)));
}

/** Of a benchmark's tasks, those that an entry of the catalogue is of. */
export function selectedBy<Found extends Manifests>(
  { repos }: Pick<Benchmark, 'repos'>,
  found: Found,
): Found {
  if (!repos) return found;
  const isWanted = ({ repo = '' }: { repo?: string }) => Object.hasOwn(repos, repo);
  const { tasks, labels, excluded } = found;
  return {
    ...found,
    tasks: tasks.filter(isWanted),
    labels: labels.filter(isWanted),
    excluded: excluded.filter(isWanted),
  };
}

export function pageOf({ repository }: Benchmark): string {
  return `${HUB_URL}/datasets/${repository}`;
}
