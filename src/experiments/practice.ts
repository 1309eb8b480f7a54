import type { Label } from '../datasets/manifests.ts';
import { scoreDataset, scoreRanking, type Score } from '../scoring/score.ts';
import { signTest, type SignTest } from '../scoring/sign-test.ts';
import type { Task } from '../trace/task.ts';
import { rankOf } from './progress.ts';
import { hasFailed, type Result } from './results.ts';

export interface Match extends SignTest {
  own: Score;
  rival: Score;
  /** The place of the first changed file for each of the two, or 0 for a miss. */
  tasks: { result: Result; rank: number; rivalRank: number; gain: number }[];
}

/** One explorer against another, on those of some tasks that both have finished. `undefined` if there are none. */
export function matchOn(
  tasks: readonly Task[],
  labels: ReadonlyMap<string, Label>,
  own: readonly Result[],
  rival: readonly Result[],
): Match | undefined {
  const byTask = (results: readonly Result[]) =>
    new Map(results.filter((result) => !hasFailed(result)).map((result) => [result.taskId, result]));
  const [ours, theirs] = [byTask(own), byTask(rival)];
  const played = tasks.flatMap(({ instance_id: id }) => {
    const [result, other, label] = [ours.get(id), theirs.get(id), labels.get(id)];
    return result && other && label && scoreRanking([], label.gold_files) ? { result, other, label } : [];
  });
  if (played.length === 0) return undefined;

  const rows = played.map(({ result, other }) => {
    const [rank = 0, rivalRank = 0] = [rankOf(result, labels), rankOf(other, labels)];
    return { result, rank, rivalRank, gain: (rank && 1 / rank) - (rivalRank && 1 / rivalRank) };
  });
  const scoreOf = (side: 'result' | 'other') =>
    scoreDataset(
      played.map(({ label }) => label),
      played.map((one) => one[side].prediction),
    );
  const signs = signTest(Float64Array.from(rows, ({ gain }) => gain));
  return { ...signs, own: scoreOf('result'), rival: scoreOf('other'), tasks: rows };
}
