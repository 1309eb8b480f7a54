import * as z from 'zod';
import { defineAgent } from '../define-agent.ts';
import { reordering } from '../dialogues/reordering.ts';
import { setting } from '../settings.ts';

const PROMPT = `You pick the source files that must change to fix an issue. A search found the candidates, and lists the best first. Its first is often right: put another first only if the issue is clearly about that file.`;

const config = z.object({
  picksFirst: setting(z.boolean().default(false), {
    description: "Let the model overrule scout, in place of adding to scout's evidence. For strong models.",
  }),
});

export const rerank = defineAgent({
  name: 'rerank',
  title: 'Second opinion',
  summary: "One short model call adds its choice to scout's evidence. Small enough for a CPU.",
  needs: ['scout'],
  version: 2,
  prompt: PROMPT,
  config,
  dialogue: (context, agent) =>
    reordering(context, agent, config.parse(context.spec.config ?? {}).picksFirst),
  tools: [],
  budgets: { steps: 1, tokens: 1000 },
  samples: 1,
});
