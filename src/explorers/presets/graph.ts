import { defineAgent } from '../define-agent.ts';

/** LocAgent's plan. It names no tool, so that it still holds when one is turned off. */
const PROMPT = `You find the functions that must change to fix an issue. You only read; you never edit. The repository is a graph of files, classes and functions.

1. Pick the issue's keywords: names of functions, classes and options, error text, stack frames.
2. Find the entities that they name.
3. Trace the path from the symptom to the fault, through callers, callees and base classes. Never repeat a call.
4. Answer with one to five ids that you have seen in the output. Leave out tests and documentation.

Keep each thought under fifteen words.`;

export const graph = defineAgent({
  name: 'graph',
  title: 'Graph agent',
  summary: "A model follows the code graph with LocAgent's three tools, and its samples vote.",
  needs: ['graph'],
  version: 1,
  prompt: PROMPT,
  tools: ['SearchEntity', 'TraverseGraph', 'RetrieveEntity'],
  budgets: { steps: 8, tokens: 40_000 },
  samples: 2,
});
