import { mean } from 'd3-array';
import { loadPublished } from '../../experiments/published/shipped.ts';
import { publishedWithId } from '../../experiments/published/sources.ts';
import { scoreRanking } from '../../scoring/score.ts';

export const LADDER_BENCHMARK = 'lite';

const NAMES = { bm25: 'Keyword search', scout: 'Scout', 'locagent-claude-3.5': 'A large AI model' };

export interface Rung {
  name: string;
  /** Hit@1. */
  share: number;
  /** US dollars for one issue. Absent if it is free. */
  price?: number;
}

/** Three explorers on a real benchmark, cheapest first. */
export async function loadLadder(): Promise<{ taskCount: number; rungs: Rung[] }> {
  const benchmark = publishedWithId(LADDER_BENCHMARK);
  if (!benchmark) throw new Error('This copy of Dowser has no published runs.');
  const { dataset, contenders } = await loadPublished(benchmark);
  const rungs = Object.entries(NAMES).map(([id, name]) => {
    const { predictions = [], meanPrice } = contenders.find((run) => run.id === id) ?? {};
    const answers = new Map(predictions.map((row) => [row.instance_id, row.predicted_files]));
    const share = mean(
      dataset.labels,
      ({ instance_id, gold_files }) =>
        scoreRanking(answers.get(instance_id) ?? [], gold_files)?.metrics['hit@1'],
    );
    return { name, share: share ?? 0, price: meanPrice };
  });
  return { taskCount: dataset.labels.length, rungs };
}
