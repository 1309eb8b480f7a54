import { deviation, greatest, mean } from 'd3-array';
import { localName } from '../graph/containment.ts';
import type { Reason, Scouting } from '../search/scout/rank.ts';
import { addEvidence } from './add-evidence.ts';
import { defineExplorer } from './explorer.ts';
import { NO_LEAD } from './scout.ts';
import { similarities, similarityConfig } from './similarity.ts';

// A change to any of these needs a new version. docs/results.md says how the weights were fitted.

const FUNCTIONS_READ = 36;
const FUNCTIONS_LISTED = 10;
/** What one standard deviation of similarity adds to the score of a file, and to that of a function. */
const FILE_WEIGHT = 0.3;
const FUNCTION_WEIGHT = 0.45;

type Candidate = Scouting['functions'][number];

/** The encoder reads only what scout puts forward, so there is nothing to index. */
export const hybrid = defineExplorer({
  name: 'hybrid',
  title: 'Scout with meaning',
  summary: "An encoder reads scout's best functions, and their meaning counts as more evidence.",
  config: similarityConfig,
  models: ['encoder'],
  needs: ['scout'],
  async explore(context, config) {
    const scouting = await context.scout(Infinity);
    if (scouting.files.length === 0) return NO_LEAD;
    const candidates = candidatesIn(scouting);
    const standings = standardized(
      await similarities(
        context,
        candidates.map(({ id }) => id),
        config,
      ),
    );
    const read = candidates.map((candidate, at) => ({ ...candidate, standing: standings[at] ?? 0 }));

    const ranking = addEvidence(scouting.files, ({ path }) =>
      reasonFrom(
        greatest(
          read.filter((one) => one.path === path),
          ({ standing }) => standing,
        ),
      ),
    );
    const functions = read
      .filter(({ id, path }) => id !== path)
      .map(({ id, score, standing }) => ({ id, score: score + FUNCTION_WEIGHT * standing }))
      .sort((a, b) => b.score - a.score);
    const entities = functions.slice(0, FUNCTIONS_LISTED).map(({ id }) => ({ id }));
    return { status: 'answered', answer: { ranking, entities, runnersUp: scouting.runnersUp } };
  },
});

/** Scout's best functions, and then for each file that has none among them its own best, or else its opening. */
function candidatesIn({ files, functions }: Scouting): Candidate[] {
  const best = functions.slice(0, FUNCTIONS_READ);
  const unread = files.filter(({ path }) => !best.some((one) => one.path === path));
  return [
    ...best,
    ...unread.map(({ path }) => functions.find((one) => one.path === path) ?? { id: path, path, score: 0 }),
  ];
}

/** In standard deviations from their mean, since each encoder has a scale of its own. */
function standardized(values: number[]): number[] {
  const [middle = 0, spread] = [mean(values), deviation(values)];
  return values.map((value) => (spread ? (value - middle) / spread : 0));
}

function reasonFrom(closest?: Candidate & { standing: number }): Reason {
  const { id = '', path = '', standing = 0 } = closest ?? {};
  const part = id === path ? 'Its opening' : localName({ id, path });
  const text = `${part} is ${standing > 0 ? 'closer to' : 'further from'} the issue in meaning than the average candidate`;
  return { evidence: 'encoder', weight: FILE_WEIGHT * standing, text };
}
