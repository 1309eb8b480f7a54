import { aligned } from '../../scoring/exports/text.ts';
import type { MeasureKey } from '../../scoring/footprint-measures.ts';
import {
  formatDifference,
  formatInterval,
  formatMultiple,
  formatP,
  formatPercent,
} from '../../scoring/wording.ts';
import { formatCount, formatList, formatNumber } from '../../text/format.ts';
import { transformsTowards } from '../transforms/settings.ts';
import { MIN_TASKS_FOR_INTERVAL, OUTLIER_DISTANCE, type Analysis, type Effect } from './analysis.ts';
import { TRACKS, type PairedRecord, type PairSummary, type Track } from './record.ts';

const FEW_TASKS = 30;
/** How many repositories a description names. */
const MAX_NAMED = 3;

export const ADAPTATION =
  "This is an adaptation of Trivedi and Schmitt's study of code cleanliness (arXiv 2605.20049), and its figures cannot be set beside the study's.";

export const OUTLIER_RULE = `A trial is an outlier if its input tokens are more than ${100 * OUTLIER_DISTANCE}% off the median of its task and side.`;

export const TRACK_WORDING: Record<Track, { label: string; meaning: string }> = {
  hotspot: {
    label: 'Hotspot',
    meaning: 'The code that the fix changed differs between the sides, in one file.',
  },
  modules: { label: 'Modules', meaning: 'The code that the fix changed differs in several files.' },
  calibration: {
    label: 'Calibration',
    meaning: 'The code that the fix changed is the same on both sides, so little should differ.',
  },
};

export const EFFECT_HEADINGS = [
  'Clean',
  'Messy',
  'Change on clean',
  '95% interval',
  'Tasks up / down / tied',
];

/** One for each of `EFFECT_HEADINGS`. */
export function effectCells({ key, means, change, interval, signs, tasks }: Effect): string[] {
  const format = (share: number) => `${formatDifference(share)}${key === 'pass' ? '' : '%'}`;
  const isDecided = signs.wins + signs.losses > 0;
  const counts = `${signs.wins} / ${signs.losses} / ${signs.ties}`;
  return [
    formatMeasure(key, means.clean),
    formatMeasure(key, means.messy),
    Number.isFinite(change) ? `${format(change)}${key === 'pass' ? ' points' : ''}` : '–',
    // Where every task ties, so does every resample, and 0 to 0 would claim a certainty that is not there.
    interval && isDecided ? formatInterval(interval, format) : '–',
    tasks.length === 0 ? '–' : isDecided ? `${counts}, ${formatP(signs)}` : counts,
  ];
}

export function formatMeasure(key: MeasureKey, value: number): string {
  if (Number.isNaN(value)) return '–';
  if (key === 'pass') return formatPercent(value);
  return value.toLocaleString('en-US', { maximumFractionDigits: value < 10 ? 2 : value < 1000 ? 1 : 0 });
}

export function excludesZero({ interval }: Effect): boolean {
  return interval !== undefined && (interval[0] > 0 || interval[1] < 0);
}

/** Such as "6 tasks of a/b and c/d × 3 repeats a side, made messier (the default doses; seed 1), on 2026-01-31". */
export function describeRecord(record: PairedRecord): string {
  const { tasks, repeats, setup, createdAt } = record;
  const repos = [...new Set(tasks.map(({ task }) => task.repo))];
  const named =
    repos.length > MAX_NAMED
      ? [...repos.slice(0, MAX_NAMED - 1), `${repos.length - MAX_NAMED + 1} others`]
      : repos;
  const runs = setup ? ` × ${formatCount(repeats, 'repeat')} a side` : ', with imported runs';
  return `${formatCount(tasks.length, 'task')} of ${formatList(named)}${runs}, ${describeDesign(record)}, on ${createdAt.slice(0, 10)}`;
}

function describeDesign({ design: { other, sameComments }, pairs }: PairedRecord): string {
  const comments = sameComments ? ', without comments' : '';
  if (other.kind === 'given') return `your own pair${comments}`;
  const { direction, seed, doses } = other.settings;
  const isUnchanged =
    pairs.length > 0 && pairs.every(({ clean, messy }) => clean.snapshot === messy.snapshot);
  if (isUnchanged) return `with the same code on both sides${comments}`;

  const transforms = transformsTowards(direction);
  const dosed = transforms.flatMap(({ name, label }) =>
    doses[name] ? `${label.toLowerCase()} ${Math.round(100 * doses[name])}%` : [],
  );
  const isDefault = transforms.every(({ name, dose }) => (doses[name] ?? 0) === dose);
  const how = isDefault ? 'the default doses' : dosed.join(', ');
  return `made ${direction === 'messy' ? 'messier' : 'cleaner'} (${how}; seed ${seed})${comments}`;
}

export function describePair({ repo, clean, messy }: PairSummary): string {
  const violations = `${clean.violationsPerKloc.toFixed(1)} against ${messy.violationsPerKloc.toFixed(1)}`;
  const complexity = `${formatNumber(clean.cognitiveComplexity)} against ${formatNumber(messy.cognitiveComplexity)}`;
  return `${repo}, clean against messy: ${violations} violations per 1,000 lines, and a cognitive complexity of ${complexity}.`;
}

/** What the table shows, after what it lacks. */
export function findingOf(analysis: Analysis): string {
  const { failedCount } = analysis;
  if (failedCount === 0) return effectsInWords(analysis);
  return `Missing: ${formatCount(failedCount, 'trial')} that failed, and the same repeats on the other side. ${effectsInWords(analysis)}`;
}

function effectsInWords({ tasks, effects }: Analysis): string {
  if (tasks.length === 0) return 'No task has trials on both sides.';
  if (tasks.length < MIN_TASKS_FOR_INTERVAL)
    return `An interval needs ${MIN_TASKS_FOR_INTERVAL} tasks, so nothing can be concluded from ${tasks.length}.`;
  const moved = effects
    .filter(excludesZero)
    .map(({ label, change }) => `${label.toLowerCase()} ${change < 0 ? 'fell' : 'rose'}`);
  if (moved.length === 0) return 'No effect was shown: no interval leaves out zero.';
  return `On clean code, ${formatList(moved)}. No other interval leaves out zero.`;
}

/** What a reader needs in order not to be misled by the table. */
export function notesOn(
  record: PairedRecord,
  { tasks, droppedCount, trialCount, spread }: Analysis,
): string[] {
  const hasNoModel = record.setup !== undefined && !record.setup.model;
  return [
    tasks.length < FEW_TASKS &&
      `With under ${FEW_TASKS} tasks the intervals tend to be too narrow, so read them with the sign test. Among ten measures, one may leave out zero by chance.`,
    hasNoModel && 'This explorer has no language model and opens no file, so only its pass rate can differ.',
    spread !== undefined &&
      `The dearest trial of a task and side typically took ${formatMultiple(spread)} the input tokens of the cheapest.`,
    droppedCount > 0 && `The outlier filter dropped ${droppedCount} of ${formatCount(trialCount, 'trial')}.`,
  ].filter((note) => typeof note === 'string');
}

/** For a terminal. */
export function reportOn(record: PairedRecord, analysis: Analysis): string {
  const tracks = TRACKS.map(
    (name) => `${name} ${analysis.tasks.filter(({ track }) => track === name).length}`,
  );
  const table = aligned([
    ['Mean of a trial', ...EFFECT_HEADINGS],
    ...analysis.effects.map((effect) => [effect.label, ...effectCells(effect)]),
  ]);
  const notes = [...notesOn(record, analysis), record.note, ADAPTATION].filter((note) => note !== undefined);
  return [
    `${record.name}: ${describeRecord(record)}.`,
    `In the table: ${tracks.join(', ')}. Left out: ${formatCount(record.leftOut.length, 'task')}.`,
    '',
    ...table.map((row) => row.join('  ')),
    '',
    findingOf(analysis),
    ...notes.map((note) => `- ${note}`),
  ].join('\n');
}
