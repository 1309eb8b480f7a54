import type { Label } from '../../datasets/manifests.ts';
import type { LoadWasm } from '../../graph/grammars.ts';
import { Outliner } from '../../graph/outliner.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Group } from '../../text/groups.ts';
import type { Variant } from '../../trace/spec.ts';
import { issueProblem, type Task } from '../../trace/task.ts';
import { onBothSides, variantOf, type PairDesign, type Side } from '../pair-design.ts';
import { makePair, makeVariant, type Pair, type PairTools, type Report } from '../pair.ts';
import { SyntaxReader } from '../syntax.ts';
import { namesIn, whatItNames } from './eligibility.ts';
import type { PairedTask, PairSummary, Track } from './record.ts';

export interface SnapshotSupply {
  forTask: (task: Task) => Promise<Snapshot>;
  withId: (id: string) => Promise<Snapshot>;
}

/** Tasks that share a snapshot. */
export type TaskGroup = Group<PairedTask>;

/** As plain data, which can be sent to the workers that explore it. */
export type PreparedSide = Pick<Snapshot, 'id' | 'files' | 'blobs'> & { variant: Variant };

export interface PreparedPair {
  summary: PairSummary;
  /** One for each task of the group. */
  tracks: Track[];
  sides: Record<Side, PreparedSide>;
}

/** The part of a paired experiment that parses code. In a tab it lives in a worker. */
export class Workshop {
  readonly #tools: PairTools;
  readonly #outliner: Outliner;

  constructor(
    loadWasm: LoadWasm,
    private readonly snapshots: SnapshotSupply,
    report?: Report,
  ) {
    this.#tools = { reader: new SyntaxReader(loadWasm), open: snapshots.withId, report };
    this.#outliner = new Outliner(loadWasm);
  }

  /** For each task, why it cannot be used, if it cannot. */
  async obstacles(group: TaskGroup, { other }: PairDesign): Promise<(string | undefined)[]> {
    const sides = [await this.snapshots.forTask(group[0].task)];
    if (other.kind === 'given') sides.push(await this.snapshots.withId(other.snapshot));
    const names = await namesIn(sides, this.#outliner);
    return group.map(({ task: { problem_statement: issue }, label }) => {
      const missing = label.gold_files.find((path) => sides.some((side) => !side.file(path)));
      if (missing !== undefined) return `Its changed file ${missing} is not on both sides.`;
      return issueProblem(issue) ?? whatItNames(issue, names);
    });
  }

  pairOf(original: Snapshot, design: PairDesign): Promise<Pair> {
    return makePair(original, design, this.#tools);
  }

  async sideOf(variant: Variant): Promise<PreparedSide> {
    return plainly((await makeVariant(variant, this.#tools)).snapshot, variant);
  }

  async prepare(group: TaskGroup, design: PairDesign): Promise<PreparedPair> {
    const [{ task }] = group;
    const original = await this.snapshots.forTask(task);
    const { sides, cleanliness } = await this.pairOf(original, design);
    const tracks: Track[] = [];
    for (const { label } of group) tracks.push(await trackOf(label, sides, this.#outliner));

    const summaryOf = (side: Side) => {
      const { lines, violationsPerKloc, cognitiveComplexity } = cleanliness[side];
      return { snapshot: sides[side].id, lines, violationsPerKloc, cognitiveComplexity };
    };
    return {
      summary: { repo: task.repo, ...onBothSides(summaryOf) },
      tracks,
      sides: onBothSides((side) => plainly(sides[side], variantOf(side, design, original.id))),
    };
  }
}

function plainly({ id, files, blobs }: Snapshot, variant: Variant): PreparedSide {
  return { id, files, blobs, variant };
}

/**
 * By how many files hold gold code that differs between the sides. The sides are compared, and the transforms
 * not asked, so that a user's own pair has tracks too.
 */
export async function trackOf(
  label: Label,
  sides: Record<Side, Snapshot>,
  outliner: Outliner,
): Promise<Track> {
  let touched = 0;
  for (const path of new Set(label.gold_files)) {
    const names = (label.gold_functions ?? []).flatMap((id) =>
      id.startsWith(`${path}:`) ? id.slice(path.length + 1) : [],
    );
    const codeOn = (side: Side) => goldCode(path, sides[side].text(path) ?? '', names, outliner);
    if ((await codeOn('clean')) !== (await codeOn('messy'))) touched++;
  }
  if (touched === 0) return 'calibration';
  return touched === 1 ? 'hotspot' : 'modules';
}

/** The gold functions, or the whole file if it has none that can be found. Layout is no difference. */
async function goldCode(path: string, text: string, names: string[], outliner: Outliner): Promise<string> {
  const { definitions } = await outliner.outline(path, text);
  const lines = text.split('\n');
  const gold = definitions
    .filter(({ name }) => names.includes(name))
    .flatMap(({ start, end }) => lines.slice(start - 1, end));
  return (gold.length > 0 ? gold : lines).join('').replace(/\s+/g, '');
}
