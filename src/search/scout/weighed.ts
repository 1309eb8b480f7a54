import type { Emphasis } from './tuning.ts';

/** One file as scout sees it. Apart from scout's code, which only a worker needs. */
export interface WeighedFile {
  path: string;
  /** Settles a tie, as it does for scout. */
  order: number;
  /** Any other file has no rank, whatever its score. */
  isShortlisted: boolean;
  /** By kind of evidence, what it adds to the score, beyond what it adds to the shortlist's mean. */
  gains: Record<string, number>;
  /** By kind of evidence, what it found. */
  found: Partial<Record<string, string>>;
}

export function scoreOf({ gains }: WeighedFile, emphasis: Emphasis = {}): number {
  let score = 0;
  for (const kind in gains) score += (gains[kind] ?? 0) * (emphasis[kind] ?? 1);
  return score;
}

/** The shortlist as scout would order it with that emphasis. The shortlist itself does not depend on the weights. */
export function reranked(files: readonly WeighedFile[], emphasis: Emphasis): WeighedFile[] {
  return files
    .filter(({ isShortlisted }) => isShortlisted)
    .map((file) => ({ file, score: scoreOf(file, emphasis) }))
    .sort((a, b) => b.score - a.score || a.file.order - b.file.order)
    .map(({ file }) => file);
}
