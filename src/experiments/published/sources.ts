import * as z from 'zod';
import sources from '../../../datasets/published/sources.json' with { type: 'json' };

const runSchema = z.object({
  /** For addresses. Its predictions are in a file named `BENCHMARK.ID.jsonl`. */
  id: z.string(),
  name: z.string(),
  /** Present if the run is one of Dowser's own explorers. */
  explorer: z.string().optional(),
  /** US dollars for 1,000 issues, as its authors give them. */
  bill: z.number().optional(),
});

const benchmarkSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** The name of the file that has its labels. */
  labels: z.string(),
  taskCount: z.number(),
  /** Whether its runs are scored below file level too. */
  hasFunctions: z.boolean().optional(),
  credit: z.string(),
  caveat: z.string(),
  runs: z.array(runSchema),
});
export type PublishedBenchmark = z.infer<typeof benchmarkSchema>;

/** The benchmarks whose figures come with Dowser. Compare opens on the first. */
export const PUBLISHED = z.array(benchmarkSchema).parse(sources);

export function publishedWithId(id: string | undefined): PublishedBenchmark | undefined {
  return PUBLISHED.find((benchmark) => benchmark.id === id);
}
