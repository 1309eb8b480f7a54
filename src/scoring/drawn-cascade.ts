import type { Prediction } from '../datasets/predictions.ts';
import { confidenceOf, reasonsToEscalate, type CheapAnswer } from '../explorers/escalation.ts';
import type { EscalationRule, Trigger } from '../trace/spec.ts';
import { meanOf } from './bootstrap.ts';
import { COST_KEYS, COSTS, type CostKey } from './costs.ts';
import { METRICS } from './metrics.ts';
import type { Column } from './resample.ts';
import { answerOf, mean, meanScore } from './score.ts';
import type { Scored } from './scored.ts';

export const DRAWN_CASCADE_ID = 'drawn-cascade';

/** The curve has a point for each whole percent. */
const THRESHOLDS = Array.from({ length: 101 }, (_, percent) => percent / 100);

const ALL_KEYS: readonly string[] = [...METRICS.map(({ key }) => key), ...COST_KEYS];

/** For each task, whether each of the cheap explorer's runs is escalated. */
type Decisions = boolean[][];

export interface CurvePoint {
  /** The lowest that gives this point. */
  threshold: number;
  /** Of the runs, the part that is escalated. */
  share: number;
  /** Means over the tasks, by the key of a metric or a known cost. */
  means: Record<string, number>;
}

/**
 * What a cascade would have done, worked out from its two explorers' finished runs. An escalated run scores
 * what the strong explorer scored on that task, and costs what both did.
 */
export class DrawnCascade {
  readonly #answers: CheapAnswer[][];

  /** All three must be scored on the same tasks. `scout` gives the second opinion. */
  constructor(
    readonly cheap: Scored,
    readonly strong: Scored,
    readonly scout?: Scored,
  ) {
    // A task with no run counts as one with an empty answer.
    this.#answers = cheap.tasks.map(({ repeats, scores }, task) =>
      scores.map((_, repeat) => cheapAnswerOf(repeats[repeat], scout?.tasks[task]?.repeats[0])),
    );
  }

  /** Whether the threshold can make any difference. */
  get hasConfidence(): boolean {
    return this.#answers.flat().some(({ confidence }) => confidence !== undefined);
  }

  decide(rule: EscalationRule): Decisions {
    return this.#answers.map((runs) => runs.map((answer) => reasonsToEscalate(answer, rule).length > 0));
  }

  scored(rule: EscalationRule): Scored {
    const { cheap, strong } = this;
    const decisions = this.decide(rule);
    const tasks = cheap.tasks.map((task, at) => {
      const theirs = strong.tasks[at] ?? task;
      const scores = task.scores.map((own, repeat) => (decisions[at]?.[repeat] ? theirs.score : own));
      const repeats = task.repeats.length > 0 || !decisions[at]?.[0] ? task.repeats : theirs.repeats;
      return { label: task.label, repeats, scores, score: meanScore(scores) };
    });
    const name = `${cheap.contender.name} → ${strong.contender.name}`;
    const contender = { id: DRAWN_CASCADE_ID, name, predictions: [] };
    return { contender, tasks, columns: this.#columns(decisions, rule) };
  }

  /** From a threshold of 0 to one of 1, with a point wherever more runs are escalated. */
  curve(triggers: Trigger[], keys = ALL_KEYS): CurvePoint[] {
    const points: CurvePoint[] = [];
    let before = -1;
    for (const threshold of THRESHOLDS) {
      const rule = { threshold, triggers };
      const decisions = this.decide(rule);
      const escalated = decisions.flat().filter(Boolean).length;
      if (escalated === before) continue;
      before = escalated;
      const means = [...this.#columns(decisions, rule, keys)].map(
        ([key, column]) => [key, meanOf(column)] as const,
      );
      points.push({
        threshold,
        share: escalated / decisions.flat().length,
        means: Object.fromEntries(means),
      });
    }
    return points;
  }

  #columns(decisions: Decisions, rule: EscalationRule, keys = ALL_KEYS): Map<string, Column> {
    const metrics = METRICS.filter(({ key }) => keys.includes(key));
    const columns = new Map(metrics.map(({ key }) => [key, this.#quality(key, decisions)]));
    const shares = decisions.map((runs) => mean(runs.map(Number)) ?? 0);
    for (const key of COST_KEYS.filter((key) => keys.includes(key))) {
      const column = this.#cost(key, shares, rule);
      if (column) columns.set(key, column);
    }
    return columns;
  }

  #quality(key: string, decisions: Decisions): Column {
    const theirs = this.strong.columns.get(key);
    const column = new Float64Array(decisions.length);
    this.cheap.tasks.forEach(({ scores }, task) => {
      let sum = 0;
      scores.forEach(({ metrics }, repeat) => {
        sum += (decisions[task]?.[repeat] ? theirs?.[task] : metrics[key]) ?? 0;
      });
      column[task] = sum / scores.length;
    });
    return column;
  }

  /** Unknown unless it is known of both explorers: the tasks that stay cheap would flatter it. */
  #cost(key: CostKey, shares: readonly number[], { triggers }: EscalationRule): Column | undefined {
    const { cheap, strong, scout } = this;
    const [own, theirs] = [cheap.columns.get(key), strong.columns.get(key)];
    if (!own || !theirs) return undefined;
    if (COSTS[key].isFixed) {
      const isOneModel = cheap.contender.model?.name === strong.contender.model?.name;
      return isOneModel ? own : own.map((cost, task) => cost + (theirs[task] ?? NaN));
    }
    const asksScout = scout !== cheap && (triggers.includes('unsure') || triggers.includes('disagrees'));
    const opinion = asksScout ? scout?.columns.get(key) : undefined;
    const column = own.map((cost, task) => {
      const share = shares[task] ?? 0;
      // Scout is not asked about an empty answer.
      const asked = mean(this.#answers[task]?.map(({ ranking }) => Math.sign(ranking.length)) ?? []) ?? 0;
      return cost + asked * (opinion?.[task] ?? 0) + (share > 0 ? share * (theirs[task] ?? NaN) : 0);
    });
    return column.every(Number.isNaN) ? undefined : column;
  }
}

/** How sure a run is of its first file. One that does not say borrows from scout's run of the same task. */
export function confidenceIn(run: Prediction, scouted: Prediction | undefined): number | undefined {
  return cheapAnswerOf(run, scouted).confidence;
}

function cheapAnswerOf(run: Prediction | undefined, scouted: Prediction | undefined): CheapAnswer {
  const files = run ? answerOf(run, 'file') : [];
  const ranking = files.map((path) => ({
    path,
    missing: run?.missing_files?.includes(path) ? (true as const) : undefined,
  }));
  const scoutRanking = scouted?.file_probabilities?.map((probability, at) => ({
    path: scouted.predicted_files[at] ?? '',
    probability,
  }));
  return {
    ranking,
    confidence: run?.first_file_confidence ?? confidenceOf(ranking, 1, scoutRanking),
    scoutFiles: scouted?.predicted_files,
  };
}
