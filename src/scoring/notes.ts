import { caveatFor, type Dataset } from '../datasets/dataset.ts';
import { findExplorer } from '../explorers/index.ts';
import { fittedCaveat } from '../search/scout/weights.ts';
import { formatCount, formatNumber } from '../text/format.ts';
import type { Device } from '../trace/trace.ts';
import {
  FEWEST_REPOSITORIES,
  FEWEST_TASKS,
  hasFewRepositories,
  hasIntervals,
  type Comparison,
  type Contender,
  type Note,
} from './comparison.ts';
import { thresholdOf } from './gates.ts';
import { notesOnHistory } from './history-notes.ts';
import { notesOnPipelines } from './pipelines.ts';
import { pricedAs, priceFor, type PriceTable } from './prices.ts';

type Figures = Omit<Comparison, 'notes'>;

/** How many tasks have a label, how many of those all contenders stand for, and how many all have a score for. */
interface TaskCounts {
  labelled: number;
  covered: number;
  shared: number;
}

/** A leaked fix is a warning, even where the dataset's caveat says the same. */
export function notesOnDataset({
  tasks,
  caveat,
  credit,
}: Pick<Dataset, 'tasks' | 'caveat' | 'credit'>): Note[] {
  const leak = caveatFor(tasks);
  return [...new Set([leak, caveat, credit && `Tasks: ${credit}`])].flatMap((text) =>
    text ? { text, isWarning: text === leak } : [],
  );
}

/** The notes that bear on a view which shows only some of the figures. */
export function notesAbout({ notes }: Comparison, ...shown: (Note['about'] | false)[]): Note[] {
  return notes.filter(({ about }) => about === undefined || shown.includes(about));
}

export function notesOn(
  figures: Figures,
  contenders: readonly Contender[],
  counts: TaskCounts,
  prices: PriceTable,
): Note[] {
  return [
    ...onTasks(figures, contenders, counts),
    ...onFitting(figures, contenders),
    ...notesOnHistory(figures.labels, contenders),
    ...onIntervals(figures),
    ...onThresholds(figures, contenders),
    ...onDevices(figures, contenders),
    ...onPrices(contenders, prices),
    ...notesOnPipelines(contenders),
  ];
}

function* onTasks(
  { labels, view, standings }: Figures,
  contenders: readonly Contender[],
  { labelled, covered, shared }: TaskCounts,
): Iterable<Note> {
  const failures = standings.flatMap(({ name, failed }) =>
    failed > 0 ? `${formatCount(failed, 'run')} of ${name}` : [],
  );
  if (failures.length > 0) {
    const tasks =
      shared < covered ? ` That leaves ${formatCount(covered - shared, 'task')} out of every figure.` : '';
    yield { text: `Missing until retried: ${failures.join(', ')}, which failed.${tasks}`, isWarning: true };
  }
  if (covered < labelled) {
    yield {
      text: `Compared on the ${formatCount(covered, 'task')} that all of these results cover, of ${formatNumber(labelled)}.${adviceOnCoverage(contenders)}`,
    };
  }
  if (labels.length < shared) {
    yield {
      text: `Left out: ${formatCount(shared - labels.length, 'task')} with no gold ${view.level ?? 'file'} that counts.`,
    };
  }
}

/** One small sample shrinks the comparison for everyone, so it is named. */
function adviceOnCoverage(contenders: readonly Contender[]): string {
  const reach = ({ taskIds }: Contender) => (taskIds ? new Set(taskIds).size : Number.MAX_VALUE);
  const [narrowest, next, third] = contenders.toSorted((a, b) => reach(a) - reach(b));
  if (!narrowest || !next || !third || reach(narrowest) === reach(next)) return '';
  return ` ${narrowest.name} covers the fewest: leave it out to compare the rest on more.`;
}

function* onFitting({ labels }: Figures, contenders: readonly Contender[]): Iterable<Note> {
  const text = fittedCaveat(labels.flatMap(({ repo }) => repo ?? []));
  if (text && contenders.some(({ explorer }) => findExplorer(explorer)?.needs.includes('scout')))
    yield { text, isWarning: true };
}

function* onIntervals(figures: Figures): Iterable<Note> {
  const { repositories } = figures;
  if (!hasIntervals(figures)) {
    yield {
      text: `Under ${FEWEST_TASKS} tasks are too few for an interval, so an exact sign test stands in for it.`,
    };
  } else if (repositories === undefined) {
    yield {
      text: 'Not every label names its repository, so there is no interval by repository.',
      about: 'repositories',
    };
  } else if (repositories === 1) {
    yield {
      text: 'All tasks are from one repository, so there is no interval by repository.',
      about: 'repositories',
    };
  } else if (hasFewRepositories(figures)) {
    yield {
      text: `† The intervals by repository rest on only ${repositories} of them. Under ${FEWEST_REPOSITORIES}, they may be too narrow.`,
      about: 'repositories',
    };
  }
}

function* onThresholds({ view }: Figures, contenders: readonly Contender[]): Iterable<Note> {
  for (const contender of contenders) {
    const threshold = thresholdOf(contender, view);
    if (threshold === undefined) continue;
    yield {
      text: `${contender.name} fills its list however unsure it is, so the hard gate passes ${formatCount(threshold, view.level ?? 'file')} of it.`,
    };
  }
}

function* onDevices({ standings }: Figures, contenders: readonly Contender[]): Iterable<Note> {
  const timed = contenders.filter((_, at) => standings[at]?.costs.time);
  const known = [...new Set(timed.flatMap(({ devices = [] }) => devices.map(describeDevice)))];
  if (known.length > 1) {
    const listed = known.length > 3 ? `${known.length} of them` : known.join('; ');
    yield {
      text: `Times come from different devices, and so do not compare: ${listed}.`,
      about: 'time',
      isWarning: true,
    };
  } else if (timed.length > 1 && timed.some(({ devices = [] }) => devices.length === 0)) {
    yield {
      text: 'Some times come without a record of their device, and so may not compare.',
      about: 'time',
    };
  }
}

function describeDevice({ runtime, cores, processor, gpu }: Device): string {
  return [runtime, processor, cores > 0 && formatCount(cores, 'core'), gpu].filter(Boolean).join(', ');
}

function* onPrices(contenders: readonly Contender[], prices: PriceTable): Iterable<Note> {
  if (contenders.some(({ meanPrice }) => meanPrice))
    yield {
      text: "A published run's price is only its authors' mean, the same for every task.",
      about: 'price',
    };
  const dates = contenders.flatMap((contender) => priceFor(pricedAs(contender), prices)?.date ?? []).sort();
  if (dates.length > 0)
    yield {
      text: `Prices are as of ${[...new Set([dates[0], dates.at(-1)])].join(' to ')}.`,
      about: 'price',
    };
}
