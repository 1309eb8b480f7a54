import { Option, type Command } from 'commander';
import { settingsToRun } from '../experiments/own-explorer.ts';
import { scoutSpecOf } from '../experiments/plan-run.ts';
import { needsEncoder, needsModel, type Explorer } from '../explorers/explorer.ts';
import { DEFAULT_EXPLORER, EXPLORERS } from '../explorers/index.ts';
import type { Encoder } from '../models/encoder.ts';
import { endpointModel } from '../models/endpoint.ts';
import type { Model } from '../models/model.ts';
import { ageCaveat } from '../search/scout/weights.ts';
import { endpointEncoder, withProgressLines } from './encoder.ts';
import { explorersGiven } from './explorer-arguments.ts';
import { commaList, nameAndModel, wholeNumber } from './option-values.ts';
import { addSettingOptions, withFlags, type Chosen } from './setting-options.ts';

export interface RepositoryOptions {
  repo: string;
  commit?: string;
}

export function addRepositoryOptions(verb: Command): Command {
  return verb
    .option('--repo <path>', 'a folder, a zip, a tarball or a git directory', '.')
    .option('--commit <sha>', 'the commit to read from a git directory');
}

export function pathOption(): Option {
  return new Option('--path <path>', 'look only in this folder, file or glob; may be repeated').argParser(
    (path, earlier: string[] | undefined) => [...(earlier ?? []), path],
  );
}

/** The flags of the explorers' settings come with these. */
interface ModelOptions {
  program?: string;
  model?: string;
  endpoint?: string;
  context?: number;
  /** A cascade's stages, each `NAME` or `NAME@MODEL`. */
  cheap?: string;
  strong?: string;
  cheapEndpoint?: string;
  encoder?: string;
  encoderEndpoint?: string;
}

export interface ExplorerOptions extends ModelOptions {
  explorer?: string;
}

export interface SeveralExplorersOptions extends ModelOptions {
  /** Each is `NAME` or `NAME@MODEL`. */
  explorer?: string[];
}

const EXPLORER_NAMES = EXPLORERS.map(({ name }) => name).join(', ');
const SAVED = "a script's .js or .ts file, or a saved explorer's .json file or link";

export function addExplorerOptions(verb: Command): Command {
  return addModelOptions(
    verb.option('--explorer <name>', `${EXPLORER_NAMES}, ${SAVED} (default: ${DEFAULT_EXPLORER.name})`),
  );
}

export function addSeveralExplorersOptions(verb: Command): Command {
  return addModelOptions(
    verb.option(
      '--explorer <names>',
      `one or more of ${EXPLORER_NAMES}, ${SAVED}; NAME@MODEL has a model of its own (default: ${DEFAULT_EXPLORER.name})`,
      (text, earlier: string[] | undefined) => [...(earlier ?? []), ...commaList(text)],
    ),
  );
}

export function programOption(): Option {
  return new Option('--program <command>', 'an outside program as an explorer, such as "python3 mine.py"');
}

function addModelOptions(verb: Command): Command {
  verb
    .optionsGroup('For an explorer with a model:')
    .option('--model <name>', "the endpoint's name for the model; --cheap and --strong take NAME@MODEL")
    .option('--endpoint <url>', 'Ollama or an OpenAI-compatible server; a key is read from DOWSER_API_KEY')
    .option('--cheap-endpoint <url>', "the server of a cascade's cheap explorer, if it is not --endpoint")
    .option('--context <tokens>', "the model's context size", wholeNumber(1024))
    .optionsGroup('For an explorer with an encoder:')
    .option('--encoder <name>', "the endpoint's name for the embedding model")
    .option(
      '--encoder-endpoint <url>',
      'its server, if it is not --endpoint; a key is read from DOWSER_ENCODER_API_KEY',
    );
  return addSettingOptions(verb);
}

export interface ExplorerChoice extends Chosen {
  model?: Model;
  /** Present if both of a cascade's explorers have a model. */
  cheapModel?: Model;
  encoder?: Encoder;
}

export async function chooseExplorer(options: ExplorerOptions): Promise<ExplorerChoice> {
  const choices = await chooseExplorers({
    ...options,
    explorer: options.explorer === undefined ? undefined : [options.explorer],
  });
  return [...choices.values()][0] as ExplorerChoice;
}

/** By the name that each was given or saved as. */
export async function chooseExplorers(
  options: SeveralExplorersOptions,
): Promise<Map<string, ExplorerChoice>> {
  const given = await explorersGiven(options);
  const chosen = await withFlags(given, { ...options });
  const explorers = chosen.map(({ explorer }) => explorer);
  if (options.cheapEndpoint && !explorers.some(({ stages }) => stages && needsModel(stages.cheap)))
    throw new Error('--cheap-endpoint is for a cascade whose cheap explorer has a model.');
  const encoder = encoderFor(explorers, options);

  const choices = new Map<string, ExplorerChoice>();
  for (const [at, { own, model }] of given.entries()) {
    const { explorer, settings } = chosen[at] as Chosen;
    const name = (own?.name ?? settings.savedAs ?? explorer.name) + (model ? `@${model}` : '');
    const { weights } = explorer.needs.includes('scout') ? scoutSpecOf(settings) : {};
    const caveat = weights && ageCaveat(weights);
    if (caveat) console.error(caveat);
    if (choices.has(name)) throw new Error(`Two of these explorers are named ${name}. Rename one.`);
    const isWasted =
      model ?? (!explorers.some(needsModel) && (options.model ?? (encoder ? undefined : options.endpoint)));
    if (isWasted && !needsModel(explorer))
      console.error(`The ${explorer.name} explorer uses no model, so none is called.`);
    choices.set(name, {
      explorer,
      settings: own ? settingsToRun(own, settings) : settings,
      ...modelsFor(explorer, { ...options, model: model ?? options.model }),
      ...(needsEncoder(explorer) && { encoder }),
    });
  }
  return choices;
}

/** The explorers share one, and so its cache. */
function encoderFor(explorers: Explorer[], options: ModelOptions): Encoder | undefined {
  const { encoder: name, encoderEndpoint, endpoint = '' } = options;
  const user = explorers.find(needsEncoder);
  if (!user) {
    if (name ?? encoderEndpoint) console.error('No explorer here uses an encoder, so none is called.');
    return undefined;
  }
  if (!name || !(encoderEndpoint ?? endpoint))
    throw new Error(`The ${user.name} explorer needs --encoder NAME and --encoder-endpoint URL.`);
  // A key goes only to the server that it is for.
  const apiKey = encoderEndpoint ? process.env.DOWSER_ENCODER_API_KEY : process.env.DOWSER_API_KEY;
  return withProgressLines(endpointEncoder({ name, endpoint: encoderEndpoint ?? endpoint, apiKey }));
}

function modelsFor(explorer: Explorer, options: ModelOptions): Pick<ExplorerChoice, 'model' | 'cheapModel'> {
  function connect(stage: Explorer, text = '', endpoint = options.endpoint): Model | undefined {
    const own = nameAndModel(text).model;
    if (!needsModel(stage)) {
      if (own) throw new Error(`The ${stage.name} explorer uses no model.`);
      return undefined;
    }
    const name = own ?? options.model;
    if (!name || !endpoint)
      throw new Error(`The ${explorer.name} explorer needs --model NAME and --endpoint URL.`);
    return endpointModel({
      name,
      endpoint,
      contextTokens: options.context,
      apiKey: process.env.DOWSER_API_KEY,
    });
  }

  if (!explorer.stages) return { model: connect(explorer) };
  const cheap = connect(explorer.stages.cheap, options.cheap, options.cheapEndpoint);
  const strong = connect(explorer.stages.strong, options.strong);
  return { model: strong ?? cheap, cheapModel: strong && cheap };
}
