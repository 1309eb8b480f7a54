import { defineAgent } from '../define-agent.ts';

/** It has no worked example, because small models copy one word for word. */
const PROMPT = `You find the source files that must change to fix an issue. You only read; you never edit.

1. Take one word from the issue that must also be in the code: a function, an option or part of an error message.
2. List the files that hold it, with grep -ril.
3. Look inside the most promising file, with grep -n or sed -n.
4. If a search finds nothing, try a shorter or different word. Never repeat a command.
5. Answer with one to five source files that you have seen in the output. Leave out tests and documentation.

Keep each thought under fifteen words.`;

export const shell = defineAgent({
  name: 'shell',
  title: 'Shell agent',
  summary: 'A model searches and reads the repository through a read-only shell.',
  needs: ['sandbox'],
  version: 1,
  prompt: PROMPT,
  tools: ['shell'],
  budgets: { steps: 8, tokens: 40_000 },
  samples: 1,
});
