import { measureTrace } from '../../scoring/measure-trace.ts';
import { counted } from '../../scoring/score.ts';
import { summarize } from '../../trace/summary.ts';
import type { Trace } from '../../trace/trace.ts';
import { SIDES, type Side } from '../pair-design.ts';
import type { PairedRecord, PairedTask, Trial } from './record.ts';
import type { PreparedPair, TaskGroup, Workshop } from './workshop.ts';

/** Makes a group's pair, and notes it and the tasks' tracks in the record. */
export async function addPair(
  record: PairedRecord,
  group: TaskGroup,
  workshop: Pick<Workshop, 'prepare'>,
): Promise<PreparedPair> {
  const pair = await workshop.prepare(group, record.design);
  for (const [at, task] of group.entries()) task.track = pair.tracks[at];
  const isKnown = record.pairs.some((known) =>
    SIDES.every((side) => known[side].snapshot === pair.sides[side].id),
  );
  if (!isKnown) record.pairs.push(pair.summary);
  return pair;
}

export function trialOf(
  trace: Trace,
  { task, label }: PairedTask,
  { side, repeat }: { side: Side; repeat: number },
  { definitions }: Pick<PairedRecord, 'definitions'>,
): Trial {
  const { status, ranking } = summarize(trace.events);
  const paths = ranking.map(({ path }) => path);
  return {
    taskId: task.instance_id,
    side,
    repeat,
    runId: trace.id,
    status,
    rank: counted(paths, {}).findIndex((path) => label.gold_files.includes(path)) + 1 || undefined,
    measures: measureTrace(trace, label.gold_files, definitions),
  };
}
