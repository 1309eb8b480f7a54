import * as z from 'zod';
import { COST_KEYS } from '../../scoring/costs.ts';
import { GATE_KEYS } from '../../scoring/gates.ts';
import { DEFAULT_KEEP_PERCENT } from '../../scoring/handoff.ts';
import { LEVELS } from '../../scoring/levels.ts';
import { ALL_METRICS } from '../../scoring/metrics.ts';
import { TRIGGERS } from '../../trace/spec.ts';
import type { RouteView } from '../route.ts';

export const MAX_TOP = 10;
export const MIN_KEEP_PERCENT = 50;

const text = z.string().optional();

/** The address, read. A part that was mistyped takes its default. */
export const choicesSchema = z.object({
  dataset: text,
  tab: z.enum(['escalate', 'plot', 'table', 'tasks', 'published', 'class']).catch('plot'),
  category: text,
  level: z.enum(LEVELS).catch('file'),
  /** The result sets that are left out. */
  hide: text.transform((ids) => (ids ? ids.split(',') : [])),
  reference: text,
  /** By default, the gate's. */
  metric: z
    .enum(ALL_METRICS.map(({ key }) => key))
    .optional()
    .catch(undefined),
  cost: z.enum(COST_KEYS).catch('time'),
  gate: z.enum(GATE_KEYS).catch('soft'),
  top: z.coerce.number().int().min(1).max(MAX_TOP).optional().catch(undefined),
  markdown: z.literal('counted').optional().catch(undefined),
  keep: z.coerce.number().int().min(MIN_KEEP_PERCENT).max(100).catch(DEFAULT_KEEP_PERCENT),
  /** By default, the recorded runs are compared until the user has results of their own. */
  recorded: z.enum(['shown', 'hidden']).optional().catch(undefined),
  /** In percent. With one, the cascade of `cheap` and `strong` is drawn. */
  threshold: z.coerce.number().int().min(0).max(100).optional().catch(undefined),
  cheap: text,
  strong: text,
  triggers: text.transform((names) => {
    const named = TRIGGERS.filter((trigger) => names?.split(',').includes(trigger));
    return named.length > 0 ? named : [...TRIGGERS];
  }),
  /** The goal of a policy: dollars or calls for 1,000 issues, or else a score in percent. */
  budget: z.coerce.number().min(0).optional().catch(undefined),
  quality: z.coerce.number().min(0).max(100).optional().catch(undefined),
  /** A published benchmark leaves out the repositories that scout was fitted on, unless this is set. */
  fitted: z.literal('shown').optional().catch(undefined),
  only: z.literal('disagreements').optional().catch(undefined),
  /** The task that is open, and the two result sets shown for it. */
  open: text,
  left: text,
  right: text,
});

export type Choices = z.infer<typeof choicesSchema>;

/** A published run has a price and no time. Its answers are not shipped, so it cannot be asked whether it agrees with scout. */
export function choicesOnPublished(view: RouteView): Choices {
  const { tab = 'escalate', cost = 'price', cheap = 'scout', metric } = view;
  return choicesSchema.parse({
    ...view,
    tab: tab === 'class' ? 'escalate' : tab,
    cost,
    cheap,
    metric: metric ?? (view.gate === 'hard' ? undefined : 'hit@1'),
    triggers: 'empty,unsure',
  });
}
