import { mean } from 'd3-array';
import { splitByRepository } from '../datasets/task-groups.ts';
import type { Trigger } from '../trace/spec.ts';
import { Bootstrap, type Estimate } from './bootstrap.ts';
import { FEWEST_TASKS } from './comparison.ts';
import { cascadeOf, type CascadePair } from './escalation.ts';
import type { Metric } from './metrics.ts';
import { onTasks, type Scored } from './scored.ts';
import { ROUNDING } from './sign-test.ts';
import { currencyOf, tradeoffOf, type Currency, type Step } from './tradeoff.ts';

/** The most to spend on one issue, or the quality to reach. */
export type Goal = { budget: number } | { quality: number };

export interface PolicyQuestion extends CascadePair {
  triggers: Trigger[];
  metric: Pick<Metric, 'key' | 'lowerIsBetter'>;
  /** By default, half of what the strong explorer costs. */
  goal?: Goal;
}

/** Whom to pass an issue to, and below what confidence. */
export interface Policy {
  strongId: string;
  strongName: string;
  threshold: number;
}

export interface Advice {
  goal: Goal;
  /** If nothing meets the goal, the one that comes nearest. */
  policy: Policy;
  meetsGoal: boolean;
  /** On the repositories that the policy was chosen on. */
  chosen: Step & Extent;
  /** On the others, which had no say in the choice. */
  tested: Test;
}

interface Extent {
  tasks: number;
  repositories: number;
}

export interface Test extends Extent, Pick<Step, 'share' | 'cost'> {
  value: Estimate;
  /** The policy minus the cheap explorer alone, and minus passing on as many issues at random. */
  overCheap: Estimate;
  overRandom: Estimate;
  /** The policy over the strong explorer alone. */
  retention: Estimate;
}

/**
 * Chooses the policy that best meets a goal on half of the repositories, and tests it on the rest. Where prices are
 * known, any priced explorer may be the strong one. `undefined` unless the tasks come from two repositories or more.
 */
export function adviceFor(all: readonly Scored[], question: PolicyQuestion): Advice | undefined {
  const { cheapId, triggers, metric } = question;
  const asked = cascadeOf(all, question);
  const currency = currencyOf(asked);
  const tasks = asked.cheap.tasks.map(({ label }, place) => ({ repo: label.repo ?? '', place }));
  const { practice, exam } = splitByRepository(tasks);
  if (exam.length === 0) return undefined;
  const on = (part: typeof tasks) => {
    const places = part.map(({ place }) => place);
    return all.map((scored) => onTasks(scored, places));
  };
  const extentOf = (part: typeof tasks) => ({
    tasks: part.length,
    repositories: new Set(part.map(({ repo }) => repo)).size,
  });

  const choosing = on(practice);
  const strongs =
    currency === 'calls'
      ? [asked.strong]
      : all.filter((strong) => currencyOf({ cheap: asked.cheap, strong }) === 'dollars');
  const tradeoffs = strongs.map(({ contender }) =>
    tradeoffOf(cascadeOf(choosing, { cheapId, strongId: contender.id }), triggers, metric.key, currency),
  );
  const fullCost = tradeoffs.find(({ strong }) => strong.id === question.strongId)?.strong.cost ?? 0;
  const goal = question.goal ?? { budget: fullCost / 2 };
  const options = tradeoffs.flatMap(({ strong, steps }) => steps.map((step) => ({ ...step, strong })));
  const { best, meetsGoal } = bestFor(goal, options, metric.lowerIsBetter ? -1 : 1);
  if (!best) return undefined;

  const { strong, ...step } = best;
  const policy = { strongId: strong.id, strongName: strong.name, threshold: step.threshold };
  return {
    goal,
    policy,
    meetsGoal,
    chosen: { ...step, ...extentOf(practice) },
    tested: { ...test(on(exam), policy, question, currency), ...extentOf(exam) },
  };
}

function bestFor<Option extends Step>(goal: Goal, options: Option[], direction: 1 | -1) {
  const gain = (a: number, b: number) => (Math.abs(a - b) > ROUNDING ? (a - b) * direction : 0);
  const bestFirst = options.toSorted((a, b) => gain(b.value, a.value) || a.cost - b.cost);
  const cheapestFirst = bestFirst.toSorted((a, b) => a.cost - b.cost);
  const best =
    'budget' in goal
      ? bestFirst.find(({ cost }) => cost <= goal.budget + ROUNDING)
      : cheapestFirst.find(({ value }) => gain(value, goal.quality) >= 0);
  return { best: best ?? ('budget' in goal ? cheapestFirst : bestFirst)[0], meetsGoal: best !== undefined };
}

function test(
  all: readonly Scored[],
  { strongId, threshold }: Policy,
  { cheapId, triggers, metric }: PolicyQuestion,
  currency: Currency,
): Omit<Test, keyof Extent> {
  const cascade = cascadeOf(all, { cheapId, strongId });
  const rule = { threshold, triggers };
  const drawn = cascade.scored(rule);
  const columnOf = ({ columns }: Scored) => columns.get(metric.key) ?? new Float64Array();
  const [own, cheap, strong] = [columnOf(drawn), columnOf(cascade.cheap), columnOf(cascade.strong)];
  const share = mean(cascade.decide(rule).flat(), Number) ?? 0;
  const random = cheap.map((value, task) => value + share * ((strong[task] ?? 0) - value));
  const bootstrap = new Bootstrap(own.length < FEWEST_TASKS ? [] : [own, cheap, strong, random]);
  return {
    share,
    cost: currency === 'dollars' ? (mean(drawn.columns.get('price') ?? []) ?? NaN) : share,
    value: bootstrap.estimate(own),
    overCheap: bootstrap.estimate(own, cheap, (a, b) => a - b),
    overRandom: bootstrap.estimate(own, random, (a, b) => a - b),
    retention: bootstrap.estimate(own, strong, (a, b) => a / b),
  };
}
