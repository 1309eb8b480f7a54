import type { Dataset } from '../../datasets/dataset.ts';
import { labelsWithRepos, type Label } from '../../datasets/manifests.ts';
import { loadPublished, withoutFitted } from '../../experiments/published/shipped.ts';
import { publishedWithId } from '../../experiments/published/sources.ts';
import { noteOnRecordings } from '../../experiments/recordings/recording.ts';
import { contenderOf } from '../../experiments/results.ts';
import { categoriesOf, compare, inCategory } from '../../scoring/compare.ts';
import { type Comparison, type Contender, type Note } from '../../scoring/comparison.ts';
import type { CostKey } from '../../scoring/costs.ts';
import type { CascadePair } from '../../scoring/escalation.ts';
import { setFailedAside } from '../../scoring/failed-runs.ts';
import { GATES, type GatedView } from '../../scoring/gates.ts';
import { metricNamed, RESOLVED } from '../../scoring/metrics.ts';
import { notesOnDataset } from '../../scoring/notes.ts';
import type { PolicyQuestion } from '../../scoring/policy.ts';
import type { PriceTable } from '../../scoring/prices.ts';
import { mean, scoreTasks } from '../../scoring/score.ts';
import { messageOf } from '../../text/errors.ts';
import { formatCount } from '../../text/format.ts';
import type { EscalationRule } from '../../trace/spec.ts';
import { splitIssue } from '../../trace/task.ts';
import { openDataset } from '../datasets.ts';
import { pairFor } from './cascade-pair.ts';
import { resultsOf, type ListedSet } from './listed-sets.ts';

export interface ComparisonRequest {
  datasetId: string;
  /** Those to compare. Each has at least one run. */
  sets: ListedSet[];
  /** By default, the one with the best Hit@3 on the tasks that are compared. */
  referenceId?: string;
  category?: string;
  /** Of the cascade. By default, `pairFor` chooses. */
  pair: Partial<CascadePair>;
  /** With one, the cascade is drawn. */
  rule?: EscalationRule;
  /** With one, the report has the pair's trade-off, and the policy that meets the goal. */
  policy?: Pick<PolicyQuestion, 'triggers' | 'goal'>;
  /** Whether a published benchmark keeps the repositories that scout was fitted on. */
  keepsFitted?: boolean;
  view: GatedView;
  prices: PriceTable;
  metric: string;
  cost: CostKey;
}

export interface ComparisonReport {
  /** Its `sets` are those that were compared. */
  request: ComparisonRequest;
  /** The sets that were asked for, but have no task in common with those. */
  apartIds: string[];
  /** The dataset's name, and the category if one was chosen. */
  title: string;
  categories: string[];
  hasFunctions: boolean;
  /** Whether `keepsFitted` makes a difference. */
  hasFitted: boolean;
  /** The two that a cascade would be drawn from, if there are two. */
  pair?: CascadePair;
  /** One of these two is present. */
  comparison?: Comparison;
  problem?: string;
  /** Of the issues, in the order of the comparison's labels. */
  titles: string[];
}

interface LoadedContender extends Contender {
  runCount: number;
  failedCount: number;
  /** Its Hit@3 on each task in one fixed view, so that moving a slider never changes the reference. */
  hits: Map<string, number | undefined>;
  note?: Note;
}

/** Lives in a worker. It reads the results from storage itself, and keeps them from one request to the next. */
export class Comparer {
  #opened?: {
    dataset: Dataset;
    labels: Label[];
    titles: Map<string, string>;
    contenders: Map<string, LoadedContender>;
  };

  constructor(private readonly onProgress: (share: number) => void) {}

  /** The screen shows one metric and one cost at a time, and only an export needs `everyInterval`. */
  async report(request: ComparisonRequest, everyInterval = false): Promise<ComparisonReport> {
    const { view, prices, metric, cost, rule, policy } = request;
    const { dataset, labels, titles, loaded } = await this.#load(request);
    const categories = categoriesOf(labels);
    const category = categories.find((category) => category === request.category);
    const hasFunctions = labels.some(({ gold_functions }) => gold_functions?.length);
    const title = [dataset.name, category].filter(Boolean).join(', ');
    const unfitted = publishedWithId(dataset.id) && withoutFitted(labels, loaded);
    const fair = unfitted && !request.keepsFitted ? unfitted : { labels, note: undefined };
    const chosenLabels = inCategory(fair.labels, category);
    const { contenders, apart } = comparable(loaded, chosenLabels, request);
    const pair = pairFor(contenders, request.pair);
    const sets = request.sets.filter(({ id }) => contenders.some((contender) => contender.id === id));
    const apartIds = apart.map(({ id }) => id);
    const report = {
      request: { ...request, sets },
      apartIds,
      title,
      categories,
      hasFunctions,
      hasFitted: unfitted?.note !== undefined,
      pair,
      titles: [],
    };

    const reference =
      contenders.find(({ id }) => id === request.referenceId) ??
      contenders.toSorted((a, b) => b.strength - a.strength)[0];
    if (labels.length === 0)
      return { ...report, problem: `${dataset.name} has no labels, so nothing can be scored here.` };
    if (!reference && apart.length > 0)
      return { ...report, problem: `These results have no labelled task in ${title}.` };
    if (!reference) return { ...report, problem: 'No results are chosen. Tick an explorer that has some.' };
    try {
      const comparison = compare(chosenLabels, contenders, reference.id, {
        view: { ...view, level: hasFunctions ? view.level : 'file' },
        prices,
        intervalsFor: everyInterval ? undefined : [metric, cost],
        escalation: pair && rule && { ...pair, ...rule },
        policy: pair && policy && { ...pair, ...policy, metric: metricNamed(metric) },
        withRepairs: metric === RESOLVED.key,
        onProgress: this.onProgress,
      });
      comparison.notes.unshift(
        ...notesOnDataset(dataset),
        ...[fair, ...contenders].flatMap(({ note }) => note ?? []),
      );
      if (apart.length > 0) comparison.notes.unshift(noteOnApart(apart));
      const recordings = sets.flatMap(({ recording }) => recording ?? []);
      if (recordings.length > 0) comparison.notes.push({ text: noteOnRecordings(recordings) });
      return {
        ...report,
        comparison,
        titles: comparison.labels.map(({ instance_id }) => titles.get(instance_id) ?? ''),
      };
    } catch (error) {
      return { ...report, problem: messageOf(error) };
    }
  }

  async #load({ datasetId, sets }: ComparisonRequest) {
    if (this.#opened?.dataset.id !== datasetId) {
      const benchmark = publishedWithId(datasetId);
      const published = benchmark && (await loadPublished(benchmark));
      const dataset = published?.dataset ?? (await openDataset(datasetId));
      if (!dataset) throw new Error('This dataset is no longer stored.');
      const titles = new Map(
        dataset.tasks.map((task) => [task.instance_id, splitIssue(task.problem_statement).title]),
      );
      const labels = labelsWithRepos(dataset);
      const contenders = published?.contenders.map((run): [string, LoadedContender] => [
        run.id,
        { ...run, runCount: labels.length, failedCount: 0, hits: hitsOf(labels, run.predictions) },
      ]);
      this.#opened = { dataset, labels, titles, contenders: new Map(contenders) };
    }
    const opened = this.#opened;
    const loaded: LoadedContender[] = [];
    for (const set of sets) {
      let contender = opened.contenders.get(set.id);
      // A retry takes the place of a failed run, and so leaves the count as it was.
      if (contender?.runCount !== set.runCount || contender.failedCount > 0)
        contender = await loadContender(set, opened.dataset);
      opened.contenders.set(set.id, contender);
      loaded.push({ ...contender, name: set.name, repairs: set.repairs });
    }
    return { ...opened, loaded };
  }
}

async function loadContender(set: ListedSet, { tasks, labels }: Dataset): Promise<LoadedContender> {
  const { name, runCount } = set;
  const contender = contenderOf(set, await resultsOf(set));
  const { predictions, taskIds = tasks } = contender;
  const undone = (set.taskIds ?? tasks).length - taskIds.length;
  return {
    ...contender,
    runCount,
    failedCount: setFailedAside(predictions).failed.length,
    hits: hitsOf(labels, predictions),
    note:
      set.experimentId && undone > 0
        ? { text: `${name} is unfinished, with ${formatCount(undone, 'task')} to go.` }
        : undefined,
  };
}

function hitsOf(labels: readonly Label[], predictions: Contender['predictions']): LoadedContender['hits'] {
  const { unscored } = setFailedAside(predictions);
  const scorable = labels.filter(({ instance_id }) => !unscored.has(instance_id));
  // With Markdown counted, every label has gold.
  const tasks = scorable.length > 0 ? scoreTasks(scorable, predictions, { keepMarkdown: true }) : [];
  return new Map(tasks.map(({ label, score }) => [label.instance_id, score.metrics[GATES.soft.metric]]));
}

/**
 * Results on two samples may have no task in common. Then the chosen reference stays, or else the user's
 * newest results, with all that share tasks with them.
 */
function comparable(
  loaded: LoadedContender[],
  labels: readonly Label[],
  { sets, referenceId }: ComparisonRequest,
) {
  const priority = ({ id, recording }: ListedSet) => (id === referenceId ? 2 : Number(!recording));
  const apart = new Set<LoadedContender>();
  let shared = labels.map(({ instance_id }) => instance_id);
  for (const { id } of sets.toReversed().sort((a, b) => priority(b) - priority(a))) {
    const contender = loaded.find((contender) => contender.id === id);
    if (!contender) continue;
    const covered = new Set(contender.taskIds ?? shared);
    const fewer = shared.filter((taskId) => covered.has(taskId) && contender.hits.has(taskId));
    if (fewer.length > 0) shared = fewer;
    else apart.add(contender);
  }
  const contenders = loaded
    .filter((contender) => !apart.has(contender))
    .map((contender) => ({ ...contender, strength: mean(shared.map((id) => contender.hits.get(id))) ?? 0 }));
  return { contenders, apart: [...apart] };
}

function noteOnApart(apart: readonly LoadedContender[]): Note {
  const names = apart
    .map(({ name, failedCount }) =>
      failedCount > 0 ? `${name} (${formatCount(failedCount, 'run')} failed)` : name,
    )
    .join(', ');
  return {
    text: `Not shown, having none of these tasks: ${names}. To compare explorers, run them on a sample with the same size and seed.`,
  };
}
