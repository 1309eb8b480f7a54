import { mean } from 'd3-array';
import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadLadder } from '../../../src/app/showcase/ladder.ts';
import { splitByRepository } from '../../../src/datasets/task-groups.ts';
import {
  labelOf,
  predictionsOf,
  runFiguresOf,
  taskFiguresOf,
} from '../../../src/experiments/published/figures.ts';
import { loadPublished } from '../../../src/experiments/published/shipped.ts';
import { publishedWithId } from '../../../src/experiments/published/sources.ts';
import { compare } from '../../../src/scoring/compare.ts';
import { metricNamed } from '../../../src/scoring/metrics.ts';
import { conclusionOf } from '../../../src/scoring/policy-wording.ts';
import type { Goal } from '../../../src/scoring/policy.ts';
import { scoreRanking } from '../../../src/scoring/score.ts';
import { atRandom, stepAt } from '../../../src/scoring/tradeoff.ts';

const STRONG = 'locagent-claude-3.5';
const PRICE = 0.66;
const metric = metricNamed('hit@1');
const { dataset, contenders } = await loadPublished(publishedWithId('lite')!);
const rowsOf = (id: string) =>
  new Map(contenders.find((run) => run.id === id)!.predictions.map((row) => [row.instance_id, row]));
const [scout, strong] = [rowsOf('scout'), rowsOf(STRONG)];

function onLite(goal?: Goal, runs = contenders) {
  const policy = { cheapId: 'scout', strongId: STRONG, triggers: ['empty', 'unsure'], metric, goal };
  const { tradeoff, advice } = compare(dataset.labels, runs, 'scout', { intervalsFor: [], policy });
  return { tradeoff: tradeoff!, advice: advice! };
}

/** One issue at a time, as it would be in use. */
function runCascade(labels: typeof dataset.labels, threshold: number) {
  const runs = labels.map(({ instance_id, gold_files }) => {
    const first = scout.get(instance_id)!;
    const isPassed = first.predicted_files.length === 0 || first.first_file_confidence! < threshold;
    const answer = (isPassed ? strong.get(instance_id) : first)?.predicted_files ?? [];
    return { isPassed, isHit: gold_files.includes(answer[0]) };
  });
  const share = mean(runs, ({ isPassed }) => Number(isPassed))!;
  return { share, cost: share * PRICE, value: mean(runs, ({ isHit }) => Number(isHit))! };
}

const near = (figures: Record<string, number>) =>
  Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, expect.closeTo(value, 9)]));

test('the escalation curve is what running the cascade task by task gives, at every threshold', () => {
  const { tradeoff } = onLite();
  for (let percent = 0; percent <= 100; percent++)
    expect(stepAt(tradeoff, percent / 100), `${percent}%`).toMatchObject(
      near(runCascade(dataset.labels, percent / 100)),
    );
  expect(tradeoff.steps.length).toBeGreaterThan(50);
  expect([atRandom(tradeoff, 0), atRandom(tradeoff, 1)]).toEqual([
    tradeoff.cheap.value,
    tradeoff.strong.value,
  ]);
});

describe('a policy', () => {
  const { practice, exam } = splitByRepository(dataset.labels);
  const options = Array.from({ length: 101 }, (_, percent) => runCascade(practice, percent / 100));

  test('is the best within a budget on some repositories, and is reported on the others', () => {
    const { policy, chosen, tested, meetsGoal } = onLite({ budget: 0.2 }).advice;
    const affordable = options.filter(({ cost }) => cost <= 0.2);
    expect(meetsGoal).toBe(true);
    expect(chosen.value).toBeCloseTo(Math.max(...affordable.map(({ value }) => value)), 9);
    expect({ ...tested, value: tested.value.value }).toMatchObject(near(runCascade(exam, policy.threshold)));
  });

  test('is the cheapest that reaches a quality, or says that none does', () => {
    const good = options.filter(({ value }) => value >= 0.7);
    expect(onLite({ quality: 0.7 }).advice.chosen.cost).toBeCloseTo(
      Math.min(...good.map(({ cost }) => cost)),
      9,
    );
    expect(onLite({ quality: 0.99 }).advice.meetsGoal).toBe(false);
  });

  test('does not depend on the tasks that it is tested on, and is called helpful only if it helps there', () => {
    const tested = new Set(exam.map(({ instance_id }) => instance_id));
    const spoilt = contenders.map((run) => ({
      ...run,
      predictions: run.predictions.filter(({ instance_id }) => run.id !== STRONG || !tested.has(instance_id)),
    }));
    const [real, bad] = [onLite(), onLite(undefined, spoilt)];
    expect(bad.advice.policy).toEqual(real.advice.policy);
    expect(real.advice.tested.overCheap.paired![0]).toBeGreaterThan(0);
    expect(conclusionOf(real.advice, real.tradeoff, metric).claim).toMatch(
      /^Paying for .* beats Scout alone/,
    );
    expect(conclusionOf(bad.advice, bad.tradeoff, metric).claim).toContain('do not show');
  });
});

test('figures score as the answers that they were made from', () => {
  const path = fc.constantFrom('a.py', 'b.py', 'c/d.js', 'e.ts', 'f.go', 'README.md', 'docs/g.md');
  const check = fc.property(
    fc.uniqueArray(path, { minLength: 1 }),
    fc.array(path),
    fc.boolean(),
    (gold, answer, keepMarkdown) => {
      const label = { instance_id: 't', gold_files: gold };
      const task = taskFiguresOf(label);
      const [row] = predictionsOf(
        [task],
        runFiguresOf([label], [{ instance_id: 't', predicted_files: answer }], []),
      );
      expect(scoreRanking(row.predicted_files, labelOf(task).gold_files, { keepMarkdown })).toEqual(
        scoreRanking(answer, gold, { keepMarkdown }),
      );
    },
  );
  fc.assert(check, { seed: 1, numRuns: 300 });
});

test("the shipped figures hold no one's answers", () => {
  for (const name of readdirSync('datasets/published/figures')) {
    const { runs } = JSON.parse(readFileSync(`datasets/published/figures/${name}`, 'utf8'));
    const cells = Object.values(runs).flatMap(Object.values).flat();
    expect(cells.filter((cell) => typeof cell === 'string' && !/^[X.Mm]*$/.test(cell))).toEqual([]);
  }
});

test("Try's bars are the scores that Compare gives", async () => {
  const { tradeoff } = onLite();
  expect((await loadLadder()).rungs.slice(1)).toMatchObject([
    { ...near({ share: tradeoff.cheap.value }), price: undefined },
    near({ share: tradeoff.strong.value, price: PRICE }),
  ]);
});
