import type { Codebase } from './codebase.ts';
import { EVIDENCE, signalNames, signalsOf, type Level } from './evidence/index.ts';
import { Findings } from './findings.ts';
import { dot, logistic, logOdds, softmax } from './odds.ts';
import { evidenceOf } from './tuning.ts';
import { WEIGHTS, type Weights } from './weights.ts';

const RANKING_LENGTH = 10;
/** Evidence that moves a score by less than this is not worth a line. */
const LEAST_REASON = 0.15;
const MAX_REASONS = 4;

export interface Reason {
  evidence: string;
  /** What it adds to the score, beyond what it adds to the shortlist's mean. */
  weight: number;
  text: string;
}

export interface Scouting {
  files: { path: string; score: number; probability: number; reasons: Reason[] }[];
  /** The rest of the shortlist, best first. */
  runnersUp: string[];
  /** `score` is the log of its share of the whole shortlist. */
  functions: { id: string; path: string; score: number }[];
  /** How many commits of git history it used. */
  historyLength: number;
}

/** Ranks the files and functions of a snapshot for an issue, leaving out the evidence named in `ignored`. */
export function scout(
  codebase: Codebase,
  issue: string,
  ignored: readonly string[] = [],
  functionCount = RANKING_LENGTH,
  all: Weights = WEIGHTS,
): Scouting {
  const { findings, historyLength, weightsFor, shortlist, gainsOf } = weighShortlist(
    codebase,
    issue,
    ignored,
    all,
  );
  const best = shortlist.slice(0, RANKING_LENGTH);

  const functionWeights = weightsFor('functions');
  const functions = best.flatMap((file) =>
    weighed(findings, 'functions', codebase.functionsIn(file.entity), functionWeights).map(
      ({ entity, share }) => ({
        entity,
        share: share * file.share,
      }),
    ),
  );
  return {
    files: best.map(({ entity, signals, score, share }) => ({
      path: codebase.id(entity),
      score,
      probability: logistic(all.calibration.slope * logOdds(share) + all.calibration.intercept),
      reasons: reasonsFor(findings, entity, gainsOf(signals)),
    })),
    runnersUp: shortlist.slice(RANKING_LENGTH).map(({ entity }) => codebase.id(entity)),
    functions: functions
      .sort((a, b) => b.share - a.share)
      .slice(0, functionCount)
      .map(({ entity, share }) => ({
        id: codebase.id(entity),
        path: codebase.id(codebase.fileOf(entity)),
        score: Math.log(share),
      })),
    historyLength,
  };
}

export function weighShortlist(codebase: Codebase, issue: string, ignored: readonly string[], all: Weights) {
  const findings = new Findings(codebase, issue);
  const historyLength = ignored.includes('history') ? 0 : (codebase.snapshot.history?.length ?? 0);
  const fitted = { ...all, files: (historyLength > 0 && all.filesWithHistory) || all.files };
  const weightsFor = (level: Level) =>
    signalNames(level).map((signal) =>
      ignored.includes(evidenceOf(signal)) ? 0 : (fitted[level][signal] ?? 0),
    );

  const weights = weightsFor('files');
  const shortlist = weighed(findings, 'files', findings.shortlist, weights);
  const means = weights.map(
    (_, at) => shortlist.reduce((sum, { signals }) => sum + (signals[at] ?? 0), 0) / (shortlist.length || 1),
  );
  const owners = signalNames('files').map(evidenceOf);

  /** What each kind of evidence adds to a file's score, beyond what it adds to the shortlist's mean. */
  const gainsOf = (signals: number[]) =>
    EVIDENCE.map(({ name }) =>
      signals.reduce(
        (sum, signal, at) =>
          owners[at] === name ? sum + (weights[at] ?? 0) * (signal - (means[at] ?? 0)) : sum,
        0,
      ),
    );
  return { findings, historyLength, weightsFor, shortlist, gainsOf };
}

/** Best first; ties go by the order of the snapshot. */
function weighed(findings: Findings, level: Level, entities: number[], weights: number[]) {
  const candidates = entities.map((entity) => {
    const signals = signalsOf(findings, level, entity);
    return { entity, signals, score: dot(weights, signals) };
  });
  const shares = softmax(candidates.map(({ score }) => score));
  return candidates
    .map((candidate, at) => ({ ...candidate, share: shares[at] ?? 0 }))
    .sort((a, b) => b.score - a.score || a.entity - b.entity);
}

function reasonsFor(findings: Findings, file: number, gains: number[]): Reason[] {
  return EVIDENCE.flatMap((evidence, at) => {
    const weight = gains[at] ?? 0;
    const text = weight >= LEAST_REASON ? evidence.why(findings, file) : undefined;
    return text === undefined ? [] : { evidence: evidence.name, weight, text };
  })
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_REASONS);
}
