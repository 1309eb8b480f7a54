import * as z from 'zod';
import { EDGE_KINDS } from '../graph/graph.ts';
import { modelSpecSchema } from '../models/model.ts';
import { weightsSchema } from '../search/scout/weights.ts';

/** The version of the spec and of the events. Raise it only together with a migration. */
export const TRACE_FORMAT = 1;

/** An absent budget is unlimited. */
export const budgetsSchema = z.object({
  /** Model replies, the answer included. */
  steps: z.int().positive().optional(),
  /** Input and output tokens, summed over all replies. */
  tokens: z.int().positive().optional(),
  seconds: z.number().positive().optional(),
});
export type Budgets = z.infer<typeof budgetsSchema>;

/**
 * `dataset` is the id of the dataset whose labels score the run. The user's own task has none. A built-in
 * task goes by that alone, and any other carries its issue.
 */
const taskReferenceSchema = z.union([
  z.object({
    id: z.string(),
    repo: z.string(),
    commit: z.string().optional(),
    issue: z.string(),
    dataset: z.string().optional(),
  }),
  z.object({ id: z.string(), repo: z.string(), dataset: z.string() }),
]);
export type TaskReference = z.infer<typeof taskReferenceSchema>;

export const MAX_HOPS = 5;

/** How far a run may walk the graph. */
export const graphLimitsSchema = z.object({
  hops: z.int().min(1).max(MAX_HOPS),
  edgeKinds: z.array(z.enum(EDGE_KINDS)).min(1),
});
export const DEFAULT_GRAPH_LIMITS: z.infer<typeof graphLimitsSchema> = {
  hops: 3,
  edgeKinds: [...EDGE_KINDS],
};

/** Where an agent's shell commands ran. */
export const sandboxNameSchema = z.enum(['built-in', 'webcontainer']);
export type SandboxName = z.infer<typeof sandboxNameSchema>;

const agentSpecSchema = z.object({
  model: modelSpecSchema,
  /** A built-in prompt's versioned id, or an edited prompt's text. */
  prompt: z.union([z.object({ id: z.string() }), z.object({ text: z.string() })]),
  tools: z.array(z.string()),
  temperature: z.number().min(0),
  seed: z.int().nonnegative(),
  /** Steps and tokens are for each sample; seconds are for the run. */
  budgets: budgetsSchema,
  samples: z.int().positive(),
  /** Present if the agent has the graph, and so answers with functions as well as files. */
  graph: graphLimitsSchema.optional(),
  /** Turns off the grammar, the forced answer and path repair. */
  strict: z.boolean(),
  sandbox: sandboxNameSchema,
});
export type AgentSpec = z.infer<typeof agentSpecSchema>;

/** What may make a cascade escalate. */
export const TRIGGERS = ['empty', 'missing', 'unsure', 'disagrees'] as const;
export type Trigger = (typeof TRIGGERS)[number];

export const escalationRuleSchema = z.object({
  /** An answer is unsure if its confidence is below this. */
  threshold: z.number().min(0).max(1),
  triggers: z.array(z.enum(TRIGGERS)),
});
export type EscalationRule = z.infer<typeof escalationRuleSchema>;

const cascadeSpecSchema = escalationRuleSchema.extend({
  cheap: z.string(),
  /** Present if both explorers have a model. The run's own `agent` is that of the last one that has. */
  cheapAgent: agentSpecSchema.optional(),
  strong: z.string(),
});
export type CascadeSpec = z.infer<typeof cascadeSpecSchema>;

export const DIRECTIONS = ['messy', 'clean'] as const;

/** Which way, and how far, the transforms change a snapshot. */
export const sideSettings = z.object({
  direction: z.enum(DIRECTIONS),
  seed: z.int().min(0),
  /** By transform, the share of its sites to change. One that is absent is off. */
  doses: z.record(z.string(), z.number().min(0).max(1)),
});
export type SideSettings = z.infer<typeof sideSettings>;

/** How a snapshot comes from another, so that anyone can make it again and nobody need store it. */
const variantSchema = z.object({
  /** Such as "messy". */
  name: z.string().max(40),
  /** The id of the snapshot that it comes from. */
  of: z.string(),
  transforms: sideSettings.extend({ version: z.int() }).optional(),
  withoutComments: z.literal(true).optional(),
});
export type Variant = z.infer<typeof variantSchema>;

/** Everything that decides a run. It never holds a key. */
export const runSpecSchema = z.object({
  versions: z.object({
    format: z.literal(TRACE_FORMAT),
    tools: z.int(),
    /** Absent for an explorer's first version. */
    explorer: z.int().optional(),
  }),
  task: taskReferenceSchema,
  snapshot: z.string(),
  /** Set if the snapshot is one side of a pair. The explorer is not told. */
  variant: variantSchema.optional(),
  explorer: z.string(),
  /** The name that a user saved `explorer` and these settings under. It is only a name: the rest decides the run. */
  savedAs: z.string().optional(),
  /** The version of scout's evidence and weights, the evidence that is switched off, and any other change to it. */
  scout: z
    .object({
      version: z.int(),
      ignore: z.array(z.string()),
      emphasis: z.record(z.string(), z.number()).optional(),
      weights: weightsSchema.optional(),
    })
    .optional(),
  /** Absent for an explorer that uses no model. */
  agent: agentSpecSchema.optional(),
  /** Absent for an explorer that embeds nothing. */
  encoder: modelSpecSchema.optional(),
  cascade: cascadeSpecSchema.optional(),
  /** The explorer's other settings, if it has any. */
  config: z.record(z.string(), z.json()).optional(),
  /** Set on a run of another system, read from its ATIF trajectory. It cannot be run or replayed here. */
  foreign: z.object({ version: z.string() }).optional(),
});
export type RunSpec = z.infer<typeof runSpecSchema>;

/** What to call a run's explorer. */
export function explorerOf({ explorer, savedAs }: Pick<RunSpec, 'explorer' | 'savedAs'>): string {
  return savedAs ?? explorer;
}
