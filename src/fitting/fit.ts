import { rollup } from 'd3-array';
import { EVIDENCE, signalNames, type Level } from '../search/scout/evidence/index.ts';
import { evidenceOf } from '../search/scout/tuning.ts';
import { dot, logOdds, softmax } from '../search/scout/odds.ts';
import type { Weights } from '../search/scout/weights.ts';
import { groups } from '../text/groups.ts';
import type { Example } from './examples.ts';
import { fitCalibration, fitWeights, type Choice } from './train.ts';

const FOLDS = 5;
const CALIBRATED_PLACES = 10;
/** Beyond so many issues of one repository, or of one language, each counts for less, by this power. */
const CROWDS = { repo: { size: 15, power: 0.7 }, language: { size: 300, power: 0.3 } };
/** A language with fewer tasks gets no row of its own in the report. */
const MIN_REPORTED = 30;

export interface Validation {
  /** Such as "Without stack". */
  name: string;
  count: number;
  /** The share of the tasks with a gold file among the first 1, 3 and 5. */
  hits: number[];
}

export interface Fit {
  weights: Weights;
  /** Each task is ranked by weights that were fitted without its repository. Empty if there is only one. */
  trials: Validation[];
}

/** One set is fitted as if no snapshot had a history, so that scout does not miss what it never had. */
type FileWeights = Record<'withHistory' | 'withoutHistory', number[]>;

interface HeldOut {
  example: Example;
  weights: FileWeights;
}

export function fitScout(examples: readonly Example[]): Fit {
  const repos = [...new Set(examples.map(({ repo }) => repo))].sort();
  const files = fitFiles(examples);
  const heldOut = foldsOf(examples).flatMap((fold) => {
    const weights = repos.length > 1 ? fitFiles(examples.filter(({ repo }) => !fold.includes(repo))) : files;
    return examples.filter(({ repo }) => fold.includes(repo)).map((example) => ({ example, weights }));
  });
  const issues = heldOut.filter(({ example }) => example.isIssue);
  const tested = issues.length > 0 ? issues : heldOut;

  const { slope, intercept } = fitCalibration(
    tested.flatMap(({ example, weights }) =>
      Object.values(weights).flatMap((some) => ranked(example.files, some).slice(0, CALIBRATED_PLACES)),
    ),
  );
  return {
    weights: {
      files: byName('files', files.withoutHistory),
      filesWithHistory: byName('files', files.withHistory),
      functions: byName(
        'functions',
        fitLevel(
          'functions',
          balanced(examples, ({ functions }) => functions),
        ),
      ),
      calibration: { slope: rounded(slope), intercept: rounded(intercept) },
      repos,
    },
    trials: repos.length > 1 ? validations(tested, heldOut) : [],
  };
}

function fitFiles(examples: readonly Example[]): FileWeights {
  const choices = balanced(examples, ({ files }) => [files]);
  return { withHistory: fitLevel('files', choices), withoutHistory: fitLevel('files', choices, 'history') };
}

function fitLevel(level: Level, choices: Choice[], without?: string): number[] {
  const signed: string[] = EVIDENCE.filter(({ mayCountAgainst }) => mayCountAgainst).map(({ name }) => name);
  const ranges = signalNames(level)
    .map(evidenceOf)
    .map((name) => (name === without ? 'zero' : signed.includes(name) ? 'any' : 'positive'));
  return fitWeights(choices, ranges);
}

/** Scout is for repositories that it has not seen, so neither one of them nor one language may speak for all. */
function balanced(examples: readonly Example[], choicesOf: (example: Example) => Choice[]): Choice[] {
  const discounts = (['repo', 'language'] as const).map((key) => {
    const { size, power } = CROWDS[key];
    const counts = issueCounts(examples, key);
    return (example: Example) => Math.min(1, size / (counts.get(example[key]) ?? 0)) ** power;
  });
  return examples.flatMap((example) => {
    const factor = example.isIssue ? discounts.reduce((product, of) => product * of(example), 1) : 1;
    return choicesOf(example).map((choice) => ({ ...choice, weight: choice.weight * factor }));
  });
}

function issueCounts(examples: readonly Example[], key: 'repo' | 'language'): Map<string, number> {
  return rollup(
    examples,
    (group) => group.filter(({ isIssue }) => isIssue).length,
    (example) => example[key],
  );
}

/** The repositories with the most issues are dealt out first, so that the folds come out about even. */
function foldsOf(examples: readonly Example[]): string[][] {
  const dealt = [...issueCounts(examples, 'repo')]
    .sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1))
    .map(([repo]) => repo);
  const folds = Math.min(FOLDS, dealt.length);
  return Array.from({ length: folds }, (_, fold) => dealt.filter((_, at) => at % folds === fold));
}

function validations(tested: HeldOut[], all: HeldOut[]): Validation[] {
  const byLanguage = groups(
    all,
    ({ example }) => `${example.language} ${example.isIssue ? 'issues' : 'commits'}`,
  )
    .filter(({ length }) => length >= MIN_REPORTED)
    .sort((a, b) => Number(b[0].example.isIssue) - Number(a[0].example.isIssue) || b.length - a.length);
  return [
    validation('All evidence', tested),
    ...EVIDENCE.map(({ name }) => validation(`Without ${name}`, tested, name)),
    ...byLanguage.flatMap((group) => {
      const { language, isIssue } = group[0].example;
      const name = `${language} ${isIssue ? 'issues' : 'commits'}`;
      return [validation(name, group), validation(`${name}, without history`, group, 'history')];
    }),
  ];
}

function validation(name: string, tested: HeldOut[], without?: string): Validation {
  const isOff = signalNames('files').map((signal) => evidenceOf(signal) === without);
  const places = tested.map(({ example, weights: { withHistory, withoutHistory } }) => {
    const weights =
      without === 'history' ? withoutHistory : withHistory.map((weight, at) => (isOff[at] ? 0 : weight));
    return ranked(example.files, weights).findIndex(({ isGold }) => isGold);
  });
  const hits = [1, 3, 5].map((k) => places.filter((place) => place >= 0 && place < k).length / places.length);
  return { name, count: places.length, hits };
}

function ranked({ candidates, gold }: Choice, weights: number[]): { odds: number; isGold: boolean }[] {
  return softmax(candidates.map((signals) => dot(weights, signals)))
    .map((share, at) => ({ odds: logOdds(share), isGold: gold[at] === true }))
    .sort((a, b) => b.odds - a.odds);
}

function byName(level: Level, weights: number[]): Record<string, number> {
  return Object.fromEntries(signalNames(level).map((signal, at) => [signal, rounded(weights[at] ?? 0)]));
}

function rounded(value: number): number {
  return Number(value.toFixed(2));
}
