import * as z from 'zod';
import { EDGE_KINDS } from '../graph/graph.ts';
import type { Answer } from '../trace/events.ts';
import { DEFAULT_GRAPH_LIMITS, graphLimitsSchema, type AgentSpec } from '../trace/spec.ts';
import { Agent } from './agent.ts';
import { Aids } from './aids.ts';
import { Budget } from './budget.ts';
import type { Context } from './context.ts';
import type { Dialogue } from './dialogues/dialogue.ts';
import { freeSearch } from './dialogues/free-search.ts';
import { endingFor, endingOfPart, OutsideError } from './endings.ts';
import { defineExplorer, plainAgent, promptIdOf, type Explorer, type Outcome } from './explorer.ts';
import { SAMPLING_SETTINGS, SCOUT_SETTINGS, setting, type Config } from './settings.ts';

/** The study's only limit. */
export const STRICT_SECONDS = 600;
export const MAX_SAMPLES = 20;
/** Each step adds one to the seed, so samples start this far apart. */
const SEEDS_PER_SAMPLE = 1000;

/** What makes one agent differ from another. All but the dialogue are defaults, which settings may change. */
export interface Preset extends Pick<Explorer, 'name' | 'title' | 'summary' | 'needs'> {
  /** Raise it with any change to the prompt. */
  version: number;
  prompt: string;
  /** Settings beside those of every agent. The dialogue finds them in the spec's `config`. */
  config?: z.ZodObject;
  /** By default, `freeSearch`. */
  dialogue?: (context: Context, agent: AgentSpec) => Dialogue;
  tools: string[];
  budgets: { steps: number; tokens: number };
  samples: number;
}

/** An explorer that is the built-in agent. Its settings are recorded as its spec's `agent`. */
export function defineAgent(preset: Preset): Explorer {
  const { name, title, summary, version, needs } = preset;
  const explorer = defineExplorer({
    name,
    title,
    summary,
    version,
    needs,
    config: preset.config,
    models: ['main'],
    explore: (context) => explore(preset, context),
  });
  const schema = configSchema(preset);

  function toAgent(config: Config): Partial<AgentSpec> {
    const { prompt, steps, tokens, samples, strict } = schema.parse(config);
    const without = (config.without ?? []) as string[];
    return {
      prompt: prompt === preset.prompt ? { id: promptIdOf(preset) } : { text: prompt },
      tools: preset.tools.filter((tool) => !without.includes(tool)),
      budgets: strict ? { seconds: STRICT_SECONDS } : { steps, tokens },
      samples,
      graph: 'hops' in config ? graphLimitsSchema.parse(config) : undefined,
      strict,
    };
  }

  return {
    ...explorer,
    config: schema,
    toSpec: (config, equipment) => ({
      ...explorer.toSpec(config, equipment),
      agent: { ...plainAgent(explorer, config, equipment), ...toAgent(config) },
    }),
  };
}

const STRICT = setting(z.boolean().default(false), {
  description: `No grammar, forced answer or path repair, and ${STRICT_SECONDS} s in place of the budgets. It shows a model's own error rate.`,
});

function configSchema({ name, needs, prompt, tools, budgets, samples, config }: Preset) {
  const budget = (usual: number, description: string) =>
    setting(z.int().positive().default(usual), {
      description,
      // With no tools there is one reply, and nothing to budget.
      control: tools.length === 0 ? 'none' : undefined,
      idle: ({ strict }) => (strict ? 'in a strict run' : undefined),
    });
  const toolName = z.enum(tools, {
    error: ({ input }) => `${name} has no tool "${String(input)}". It has ${tools.join(', ')}.`,
  });
  const without = setting(z.array(toolName).default([]), {
    title: 'Tools',
    description: 'Tools to turn off',
    listsOff: true,
    control: tools.length === 1 ? 'none' : undefined,
  });
  const { hops, edgeKinds } = graphLimitsSchema.shape;

  return z.object({
    prompt: setting(z.string().default(prompt), {
      description:
        "The reply format and the issue are added after it. A run's first step shows the whole text.",
      control: 'textarea',
    }),
    steps: budget(budgets.steps, 'Replies in a sample'),
    tokens: budget(budgets.tokens, 'In and out, a sample'),
    samples: setting(z.int().min(1).max(MAX_SAMPLES).default(samples), {
      description: `Up to ${MAX_SAMPLES} tries that vote`,
    }),
    ...SAMPLING_SETTINGS,
    ...(tools.length > 0 && { without }),
    ...(tools.includes('TraverseGraph') && {
      edgeKinds: setting(edgeKinds.default([...EDGE_KINDS]), { description: 'The edges to walk' }),
      hops: setting(hops.default(DEFAULT_GRAPH_LIMITS.hops), {
        title: 'Most hops',
        description: 'The most hops in one walk of the graph',
        control: 'segmented',
      }),
    }),
    ...config?.shape,
    strict: STRICT,
    ...(needs.includes('scout') && SCOUT_SETTINGS),
  });
}

async function explore(preset: Preset, context: Context): Promise<Outcome> {
  const { agent } = context.spec;
  if (!agent) throw new OutsideError(`The ${preset.name} explorer needs a model.`);
  if ('id' in agent.prompt && agent.prompt.id !== promptIdOf(preset))
    throw new OutsideError(`This version of Dowser has no prompt "${agent.prompt.id}".`);
  const prompt = 'text' in agent.prompt ? agent.prompt.text : preset.prompt;

  const sample = async (seed: number) => {
    const dialogue = (preset.dialogue ?? freeSearch)(context, agent);
    const chat = await context.model.chat(await dialogue.open(prompt), seed);
    const budget = new Budget(agent.budgets, agent.model.contextTokens, dialogue.shares);
    return new Agent(context, chat, dialogue, budget, new Aids(chat, dialogue, budget, agent.strict)).run();
  };
  return agent.samples === 1 ? sample(agent.seed) : vote(context, agent, sample);
}

/** Each sample starts afresh, with steps and tokens of its own. The run has an answer if any sample has. */
async function vote(
  { record, signal }: Context,
  { samples, seed }: AgentSpec,
  sample: (seed: number) => Promise<Outcome>,
): Promise<Outcome> {
  const answers: Answer[] = [];
  let firstUnanswered: Outcome | undefined;
  for (let at = 0; at < samples && !signal.aborted; at++) {
    const outcome = await sample(seed + at * SEEDS_PER_SAMPLE).catch(endingOfPart);
    await record({ type: 'sample', number: at + 1, ...outcome });
    if (outcome.status === 'answered') answers.push(outcome.answer);
    else firstUnanswered ??= outcome;
  }
  // A deadline spares the answers given before it; a user's cancel does not.
  const isCancelled = signal.aborted && endingFor(signal.reason).status === 'cancelled';
  if (isCancelled || answers.length === 0) signal.throwIfAborted();
  return answers.length === 0 && firstUnanswered
    ? firstUnanswered
    : { status: 'answered', answer: mergeSamples(answers) };
}

/** A location scores the sum of 1 ÷ its rank in each sample, and that sum is its confidence. */
export function mergeSamples(samples: Answer[]): Answer {
  const entities = samples.flatMap(({ entities }) => (entities ? [entities] : []));
  return {
    ranking: byReciprocalRank(
      // One sample's score and reasons say nothing of the vote.
      samples.map(({ ranking }) =>
        ranking.map(({ path, repairedFrom, missing, unpicked }) => ({
          path,
          repairedFrom,
          missing,
          unpicked,
        })),
      ),
      ({ path }) => path,
    ),
    entities: entities.length > 0 ? byReciprocalRank(entities, ({ id }) => id) : undefined,
  };
}

function byReciprocalRank<Item>(
  rankings: Item[][],
  keyOf: (item: Item) => string,
): (Item & { confidence: number })[] {
  const merged = new Map<string, Item & { confidence: number }>();
  for (const ranking of rankings) {
    ranking.forEach((item, at) => {
      const entry = merged.get(keyOf(item)) ?? { ...item, confidence: 0 };
      entry.confidence += 1 / (at + 1);
      merged.set(keyOf(item), entry);
    });
  }
  // Rounded, so that 1/2 + 1/3 + 1/6 ties with 1. The sort is stable, so a tie keeps first-seen order.
  for (const entry of merged.values()) entry.confidence = Math.round(entry.confidence * 1e6) / 1e6;
  return [...merged.values()].sort((a, b) => b.confidence - a.confidence);
}
