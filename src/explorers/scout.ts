import { defineExplorer } from './explorer.ts';

export const NO_LEAD = {
  status: 'invalid',
  message: 'Nothing in the issue occurs in the repository. Add a name, a path or an error message.',
} as const;

export const scout = defineExplorer({
  name: 'scout',
  title: 'Scout',
  summary: 'Weighs words, paths, names, stack traces and the graph, and says why. No model.',
  needs: ['scout'],
  async explore({ scout }) {
    const { files, runnersUp, functions } = await scout();
    if (files.length === 0) return NO_LEAD;
    return {
      status: 'answered',
      answer: { ranking: files, entities: functions.map(({ id }) => ({ id })), runnersUp },
    };
  },
});
