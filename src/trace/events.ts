import * as z from 'zod';
import { walkSchema } from '../graph/neighbourhood.ts';
import { probabilitiesSchema, usageSchema, usedSettingsSchema } from '../models/model.ts';
import { TRIGGERS } from './spec.ts';

export const statusSchema = z.enum([
  'answered',
  'invalid',
  'timeout',
  'budget',
  /** The explorer's own code threw. Like the three above, it scores zero. */
  'crashed',
  'cancelled',
  'interrupted',
  /** Something around the explorer broke: the snapshot, a grammar, the model or its server, or storage. */
  'failed',
]);
export type Status = z.infer<typeof statusSchema>;

/** Whether the explorer had its chance. Any other run has no score, and must not give its task's answer away. */
export function isScored(status: Status): boolean {
  return !['cancelled', 'interrupted', 'failed'].includes(status);
}

const rankedSchema = z.object({
  /** What the model wrote, if it had to be repaired. */
  repairedFrom: z.string().optional(),
  /** The snapshot has no such thing. It keeps its place, as a miss. */
  missing: z.literal(true).optional(),
  /** The sum of 1 ÷ its rank in each of several samples. */
  confidence: z.number().optional(),
});

const rankedFileSchema = rankedSchema.extend({
  path: z.string(),
  score: z.number().optional(),
  /** Why a ranker put the file here: BM25's strongest words, or scout's strongest evidence. */
  evidence: z.array(z.string()).optional(),
  reasons: z.array(z.object({ evidence: z.string(), weight: z.number(), text: z.string() })).optional(),
  /** That the fix changes it, as scout reckons with any evidence that was added. */
  probability: z.number().optional(),
  /** Its place among a model's picks, from 1, where those were weighed and not put first. */
  pick: z.int().optional(),
  /** The model that reordered a shortlist did not pick this file, so it follows the picks in scout's order. */
  unpicked: z.literal(true).optional(),
});
export type RankedFile = z.infer<typeof rankedFileSchema>;

const rankedEntitySchema = rankedSchema.extend({ id: z.string() });
export type RankedEntity = z.infer<typeof rankedEntitySchema>;

/** With a ranker's ten, as many as scout weighs. */
export const RUNNERS_UP = 50;

const answerSchema = z.object({
  ranking: z.array(rankedFileSchema),
  /** Classes and functions, from an explorer that can name them. */
  entities: z.array(rankedEntitySchema).optional(),
  /** The files that a ranker would have listed next. They are never scored. */
  runnersUp: z.array(z.string()).optional(),
});
export type Answer = z.infer<typeof answerSchema>;

/** The only record of a run: the live view, the stored trace and every figure are read from these. */
export const runEventSchema = z.discriminatedUnion('type', [
  /** Work that comes before exploring, and is not agent time. */
  z.object({
    type: z.literal('prepared'),
    what: z.enum(['model', 'index', 'graph', 'terrain', 'sandbox', 'interpreter']),
    ms: z.number(),
  }),
  /** The explorer asked for data. `query` is what it asked about, unless that was the issue or everything. */
  z.object({
    type: z.literal('lookup'),
    what: z.enum(['files', 'bm25', 'scout', 'entities', 'edges', 'sources', 'history']),
    query: z.string().optional(),
    /** How many it got. */
    count: z.int(),
    /** The files that it was given by name, or for `sources` the code of. Absent if they are very many. */
    paths: z.array(z.string()).optional(),
    /** How many commits of git history went into it, if any did. */
    commits: z.int().positive().optional(),
  }),
  /** The encoder gave `count` vectors. It read `tokens` for those that were not `cached`. */
  z.object({
    type: z.literal('embedding'),
    count: z.int(),
    cached: z.int(),
    tokens: z.number().optional(),
    ms: z.number(),
  }),
  /** A line of the explorer's own. */
  z.object({ type: z.literal('note'), text: z.string() }),
  /** Scout's best files, which a model starts from. */
  z.object({
    type: z.literal('shortlist'),
    files: z.array(z.string()),
    /** Exactly what the model is shown of them. */
    text: z.string(),
    ms: z.number(),
  }),
  z.object({
    type: z.literal('prompt'),
    system: z.string(),
    user: z.string(),
    /** Present if the issue was too long for the context; both are in characters. */
    cut: z.object({ kept: z.number(), total: z.number() }).optional(),
  }),
  z.object({
    type: z.literal('reply'),
    text: z.string(),
    /** The sentence that the reply format asks for. */
    thought: z.string().optional(),
    /** What a reasoning model thought before its reply, if the server shows it. */
    reasoning: z.string().optional(),
    /** The reply reached its limit of tokens. */
    cutOff: z.literal(true).optional(),
    /** Of a model that chose from a shortlist: how likely it was to put each file first, in the shortlist's order. */
    probabilities: probabilitiesSchema.optional(),
    usage: usageSchema,
    used: usedSettingsSchema.optional(),
    ms: z.number(),
  }),
  z.object({
    type: z.literal('tool'),
    tool: z.string(),
    input: z.record(z.string(), z.json()),
    /** Exactly what the model was shown. */
    output: z.string(),
    failed: z.boolean(),
    /** Files that the output names, and files that the call opened. */
    seen: z.array(z.string()),
    read: z.array(z.string()),
    /** The part of the graph that the call was about. */
    walk: walkSchema.optional(),
    ms: z.number(),
  }),
  /** Something that the explorer told the model. The built-in agent gives its reason. */
  z.object({
    type: z.literal('nudge'),
    reason: z.enum(['unparsed', 'repeated', 'answer-now']).optional(),
    text: z.string(),
  }),
  /** The end of one of several samples. */
  z.object({
    type: z.literal('sample'),
    number: z.int(),
    status: statusSchema,
    message: z.string().optional(),
    answer: answerSchema.optional(),
  }),
  /** How a cascade's cheap explorer ended, and whether the strong one takes over. */
  z.object({
    type: z.literal('escalation'),
    status: statusSchema,
    message: z.string().optional(),
    answer: answerSchema.optional(),
    confidence: z.number().optional(),
    /** Scout's first files, if it was asked for a second opinion. */
    scoutFiles: z.array(z.string()).optional(),
    /** The triggers that fired. With none, the cheap explorer's ending is the run's. */
    reasons: z.array(z.enum(TRIGGERS)),
    /** The cheap explorer's agent time. */
    ms: z.number(),
  }),
  answerSchema.extend({ type: z.literal('answer') }),
  z.object({
    type: z.literal('end'),
    status: statusSchema,
    message: z.string().optional(),
    agentMs: z.number(),
    /** Whether another system's fix passed its tests, where its trajectory says. */
    passed: z.boolean().optional(),
  }),
]);
export type RunEvent = z.infer<typeof runEventSchema>;
export type EventOf<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>;

export function eventsOf<Type extends RunEvent['type']>(
  events: readonly RunEvent[],
  type: Type,
): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}
