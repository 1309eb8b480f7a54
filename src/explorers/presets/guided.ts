import { defineAgent } from '../define-agent.ts';
import { guidedSearch } from '../dialogues/guided-search.ts';

const PROMPT = `You find the functions that must change to fix an issue. You only read; you never edit. A search found some candidate files, and lists the best first. Its first is often right.

Read the likeliest functions: an ID is FILE or FILE:NAME. If none holds the fault, search for a name from the issue. You have few turns, so make several calls in each, and never repeat one. Leave out tests and documentation.

Keep each thought under fifteen words.`;

export const guided = defineAgent({
  name: 'guided',
  title: 'Guided agent',
  summary: "A model starts from scout's shortlist, and checks it with the shell and the graph.",
  needs: ['scout', 'graph', 'sandbox'],
  version: 1,
  prompt: PROMPT,
  dialogue: guidedSearch,
  tools: ['RetrieveEntity', 'SearchEntity', 'TraverseGraph', 'shell'],
  budgets: { steps: 3, tokens: 20_000 },
  samples: 1,
});
