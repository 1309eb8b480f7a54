import { groups } from '../text/groups.ts';
import { RUNNERS_UP } from '../trace/events.ts';
import { defineExplorer } from './explorer.ts';
import { similarities, similarityConfig } from './similarity.ts';

const RANKING_LENGTH = 10;

/** The studies' retrieval baseline. A file ranks where its closest function does. */
export const dense = defineExplorer({
  name: 'dense',
  title: 'Search by meaning',
  summary: 'An encoder reads every function, and ranks those that mean the most like the issue.',
  config: similarityConfig,
  models: ['encoder'],
  needs: ['graph'],
  async explore(context, config) {
    const { unitsIn } = await import('./passages.ts');
    const units = unitsIn(await context.graph.entities());
    if (units.length === 0) return { status: 'invalid', message: 'The repository has no source file.' };
    const scores = await similarities(
      context,
      units.map(({ id }) => id),
      config,
    );
    const ranked = units
      .map((unit, at) => ({ ...unit, score: scores[at] ?? 0 }))
      .sort((a, b) => b.score - a.score);

    const files = groups(ranked, ({ path }) => path).map(([{ path, score }]) => ({ path, score }));
    const functions = ranked.filter(({ kind }) => kind === 'function').map(({ id }) => ({ id }));
    const answer = {
      ranking: files.slice(0, RANKING_LENGTH),
      entities: functions.slice(0, RANKING_LENGTH),
      runnersUp: files.slice(RANKING_LENGTH, RANKING_LENGTH + RUNNERS_UP).map(({ path }) => path),
    };
    return { status: 'answered', answer };
  },
});
