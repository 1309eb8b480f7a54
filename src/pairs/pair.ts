import type { OnProgress } from '../explorers/workspace.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { measureSnapshot, type Cleanliness } from './cleanliness/measure.ts';
import { makeSide, withoutComments, type FileChange } from './transforms/make-side.ts';
import { originalSide, SIDES, type PairDesign, type Side } from './pair-design.ts';
import type { SyntaxReader } from './syntax.ts';
import { TRANSFORMS_VERSION } from './transforms/settings.ts';

export interface Pair {
  sides: Record<Side, Snapshot>;
  cleanliness: Record<Side, Cleanliness>;
  /** What the transforms did. Empty for a user's own pair. */
  changes: FileChange[];
}

export type Report = (progress: { detail: string; fraction: number }) => void;

interface PairTools {
  reader: SyntaxReader;
  open: (snapshotId: string) => Promise<Snapshot>;
  report?: Report;
}

/** Gives a snapshot its other side, and measures both. */
export async function makePair(original: Snapshot, design: PairDesign, tools: PairTools): Promise<Pair> {
  const { reader, report } = tools;
  const { snapshot: other, changes } = await otherSide(original, design, tools);
  const sides =
    originalSide(design) === 'clean' ? { clean: original, messy: other } : { clean: other, messy: original };

  for (const side of design.sameComments ? SIDES : []) {
    const onProgress = reporting(`Removing the ${side} side's comments`, report);
    sides[side] = await withoutComments(sides[side], { reader, onProgress });
  }
  const measure = (side: Side) =>
    measureSnapshot(sides[side], reader, reporting(`Measuring the ${side} side`, report));
  return { sides, changes, cleanliness: { clean: await measure('clean'), messy: await measure('messy') } };
}

async function otherSide(original: Snapshot, { other }: PairDesign, { reader, open, report }: PairTools) {
  if (other.kind === 'given') return { snapshot: await open(other.snapshot), changes: [] };
  if (other.version !== TRANSFORMS_VERSION)
    throw new Error('This version of Dowser transforms code differently, so it cannot make that pair again.');
  const onProgress = reporting(`Making the ${other.settings.direction} side`, report);
  return makeSide(original, other.settings, { reader, onProgress });
}

function reporting(detail: string, report?: Report): OnProgress {
  return ({ done, total }) => report?.({ detail, fraction: done / total });
}
