import { defineAgent } from '../define-agent.ts';
import { AGENT_TOOLS } from '../tools/index.ts';

const PROMPT = `You find the functions that must change to fix an issue. You only read; you never edit. You can read the repository as text, and as a graph of files, classes and functions.

1. Pick the issue's keywords: names of functions, classes and options, error text, stack frames.
2. Look a name up in the graph. Search the text for an exact string.
3. Trace the path from the symptom to the fault, through callers, callees and base classes. Never repeat a call.
4. Answer with one to five ids that you have seen in the output. Leave out tests and documentation.

Keep each thought under fifteen words.`;

export const agent = defineAgent({
  name: 'agent',
  title: 'Full agent',
  summary: 'A model has both the shell and the code graph.',
  needs: ['graph', 'sandbox'],
  version: 1,
  prompt: PROMPT,
  tools: AGENT_TOOLS,
  budgets: { steps: 10, tokens: 50_000 },
  samples: 1,
});
