import * as z from 'zod';
import type { ModelSpec } from '../models/model.ts';
import type { Answer } from '../trace/events.ts';
import type { AgentSpec, RunSpec, SandboxName } from '../trace/spec.ts';
import type { Context, ModelRole } from './context.ts';
import type { Ending } from './endings.ts';
import { SAMPLING_SETTINGS, SCOUT_SETTINGS, type Config, type Settings } from './settings.ts';

/** What can be made ready before the clock starts: BM25's index, the code graph, scout, the shell, and a script's sandbox. */
export type Need = 'index' | 'graph' | 'scout' | 'sandbox' | 'interpreter';

export type Outcome = { status: 'answered'; answer: Answer } | Ending;

export interface ExplorerDefinition<Schema extends z.ZodObject> {
  /** For addresses, traces and the command line. */
  name: string;
  /** In plain words, for someone who has not met the name. */
  title?: string;
  /** One sentence, for the screen. */
  summary: string;
  /** Raise it whenever the same settings could give another answer. By default, 1. */
  version?: number;
  /**
   * Its settings: numbers, booleans, strings, enums and lists of an enum, each with a default. They become its
   * form, its flags, its name in a table and its fingerprint.
   */
  config?: Schema;
  /** `['main']` for a language model, which brings the settings `temperature` and `seed`. `['encoder']` for `embed`. */
  models?: ModelRole[];
  /** Anything else is built when it is first used, as agent time. `scout` brings scout's settings. */
  needs?: Need[];
  /** Gives locations, best first: `a.py` or `a.py:Class.method`. An exception ends the run as `crashed`. */
  explore(context: Context, config: z.output<Schema>): Promise<string[] | Outcome>;
}

/** What a run is given to work with, as its trace names it. */
export interface Equipment {
  model?: ModelSpec;
  /** For a cascade's cheap explorer, if that is not to use `model`. */
  cheapModel?: ModelSpec;
  encoder?: ModelSpec;
  sandbox: SandboxName;
}

export interface Explorer extends Required<Omit<ExplorerDefinition<z.ZodObject>, 'explore'>> {
  explore(context: Context): Promise<Outcome>;
  /** The part of a run's spec that holds its settings. */
  toSpec(config: Config, equipment: Equipment): Pick<RunSpec, 'config' | 'agent' | 'cascade'>;
  /** Present if it is made of two others. */
  stages?: { cheap: Explorer; strong: Explorer };
  /** Present if what it needs depends on its settings. Gives the same explorer, as those make it. */
  with?: (settings: Settings) => Explorer;
}

/**
 * @example
 * const shortest = defineExplorer({
 *   name: 'shortest',
 *   summary: 'Ranks the files with the shortest paths.',
 *   config: z.object({ count: z.int().min(1).default(5).describe('How many files to list') }),
 *   async explore({ files }, { count }) {
 *     return (await files()).sort((a, b) => a.length - b.length).slice(0, count);
 *   },
 * });
 */
export function defineExplorer<Schema extends z.ZodObject>(definition: ExplorerDefinition<Schema>): Explorer {
  const { name, title = name, summary, version = 1, models = [], needs = [] } = definition;
  const own = (definition.config ?? z.object({})) as Schema;
  const lacking = own.safeParse({}).error?.issues[0];
  if (lacking) throw new Error(`The setting "${lacking.path.join('.')}" of ${name} needs a default.`);

  const explorer: Explorer = {
    name,
    title,
    summary,
    version,
    models,
    needs,
    config: z.object({
      ...own.shape,
      ...(models.includes('main') && SAMPLING_SETTINGS),
      ...(needs.includes('scout') && SCOUT_SETTINGS),
    }),

    toSpec: (config, equipment) => ({
      ...(Object.keys(own.shape).length > 0 && { config: own.parse(config) as RunSpec['config'] }),
      ...(needsModel(explorer) && { agent: plainAgent(explorer, config, equipment) }),
    }),

    async explore(context) {
      const found = await definition.explore(context, own.parse(context.spec.config ?? {}));
      return Array.isArray(found) ? answerWith(found, context) : found;
    },
  };
  return explorer;
}

export async function answerWith(locations: string[], { check }: Context): Promise<Outcome> {
  if (locations.length === 0) return { status: 'invalid', message: 'The answer names no file.' };
  const level = locations.some((location) => location.includes(':')) ? 'function' : 'file';
  return { status: 'answered', answer: await check(locations, { level }) };
}

export function needsModel({ models }: Explorer): boolean {
  return models.includes('main');
}

export function needsEncoder({ models }: Explorer): boolean {
  return models.includes('encoder');
}

/** A released prompt never changes under its id, because traces refer to it. */
export function promptIdOf({ name, version }: Pick<Explorer, 'name' | 'version'>): string {
  return `${name}@${version}`;
}

/** A model and how it is sampled, with no budget or tool of the built-in agent's. */
export function plainAgent(explorer: Explorer, config: Config, { model, sandbox }: Equipment): AgentSpec {
  if (!model) throw new Error(`The ${explorer.name} explorer needs a model.`);
  return {
    model,
    prompt: { id: promptIdOf(explorer) },
    tools: [],
    ...z.object(SAMPLING_SETTINGS).parse(config),
    budgets: {},
    samples: 1,
    strict: false,
    sandbox,
  };
}

/** Such as "Keyword search (bm25)". */
export function titleOf({ name, title }: Pick<Explorer, 'name' | 'title'>): string {
  return title.toLowerCase().includes(name) ? title : `${title} (${name})`;
}
