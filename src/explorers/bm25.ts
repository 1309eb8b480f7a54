import { defineExplorer } from './explorer.ts';

export const bm25 = defineExplorer({
  name: 'bm25',
  title: 'Keyword search',
  summary: 'Ranks files by the words they share with the issue. No model.',
  version: 2,
  needs: ['index'],
  async explore({ issue, bm25 }) {
    const { files, runnersUp, hint } = await bm25(issue);
    if (hint !== undefined) return { status: 'invalid', message: hint };
    const ranking = files.map(({ path, score, terms }) => ({ path, score, evidence: terms }));
    return { status: 'answered', answer: { ranking, runnersUp } };
  },
});
