import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { DEFAULT_RULE } from '../explorers/escalation.ts';
import { keyInWords } from '../explorers/fields.ts';
import { missingExplorer } from '../explorers/index.ts';
import { codeIn } from '../explorers/scripts/script.ts';
import type { ModelSpec } from '../models/model.ts';
import { formatEmphasis } from '../search/scout/tuning.ts';
import { formatCount } from '../text/format.ts';
import { runSpecSchema, type AgentSpec, type CascadeSpec, type RunSpec } from '../trace/spec.ts';
import type { Setup } from './experiment.ts';
import { explorerOfSetup, seedOfFirstRepeat } from './grid.ts';
import { planRun } from './plan-run.ts';

const methodSchema = runSpecSchema.omit({ task: true, snapshot: true, variant: true });

/** What all the runs of one setup have in common: a spec without its task, as of the first repeat. */
type Method = Omit<RunSpec, 'task' | 'snapshot' | 'variant'>;

export function methodOfRun({ agent, cascade, ...spec }: RunSpec, repeat: number): Method {
  const first = (agent?: AgentSpec) => agent && { ...agent, seed: seedOfFirstRepeat(agent.seed, repeat) };
  // Parsing also puts the keys in one order.
  return methodSchema.parse({
    ...spec,
    agent: first(agent),
    ...(cascade && { cascade: { ...cascade, cheapAgent: first(cascade.cheapAgent) } }),
  });
}

export function methodOfSetup(setup: Setup): Method {
  const { model, cheapModel, encoder, settings } = setup;
  const task = { id: '', repo: '', issue: '' };
  return methodOfRun(
    planRun({ task, snapshot: '', explorer: explorerOfSetup(setup), model, cheapModel, encoder, settings }),
    0,
  );
}

/**
 * Leaves out the endpoint's address: a server may restart on another port, and each shard may have its own.
 * A model on the CPU is the same as one that names no back end.
 */
export function fingerprintOf(method: Method): string {
  const json = JSON.stringify(method, (key, value: unknown) =>
    key === 'endpoint' || (key === 'backend' && value === 'cpu') ? undefined : value,
  );
  return bytesToHex(sha256(utf8ToBytes(json))).slice(0, 16);
}

const ANY_MODEL: ModelSpec = { engine: 'endpoint', name: '', contextTokens: 1 };
export const ANY_MODELS = { model: ANY_MODEL, encoder: ANY_MODEL };

/** Whether two setups would do the same with one model, under whatever names. */
export function runAlike(a: Setup, b: Setup): boolean {
  const fingerprint = ({ explorer, settings }: Setup) =>
    fingerprintOf(methodOfSetup({ explorer, ...ANY_MODELS, settings: { ...settings, savedAs: undefined } }));
  return fingerprint(a) === fingerprint(b);
}

/** Such as "shell · qwen3 · temperature 0.7". A saved explorer's name stands for all of its settings. */
export function nameOf(method: Method): string {
  const { explorer, savedAs, agent, encoder, cascade } = method;
  const models = [encoder, agent?.model].flatMap((model) => (model ? modelInWords(model) : []));
  if (savedAs !== undefined) return [savedAs, ...models].join(' · ');
  const usual = usualMethod(method);
  // Of an explorer that this version lacks, only its own settings are worth listing.
  const usualWords = settingsInWords(usual ?? { ...method, config: undefined, scout: undefined });
  const code = codeIn(method.config);
  return [
    explorer,
    ...(code === undefined ? [] : [shortHash(code)]),
    ...(cascade ? cascadeInWords(cascade, agent) : []),
    ...models,
    ...settingsInWords(method).filter((words) => !usualWords.includes(words)),
  ].join(' · ');
}

/** The same explorer, stages, script and model on their defaults, if this version has them. */
export function usualMethod({
  explorer,
  agent,
  encoder = ANY_MODEL,
  cascade,
  config,
}: Method): Method | undefined {
  if (missingExplorer({ explorer, cascade }) !== undefined) return undefined;
  return methodOfSetup({
    explorer,
    model: agent?.model ?? ANY_MODEL,
    encoder,
    settings: { cascade, code: codeIn(config) },
  });
}

/** One GGUF file takes another time on the GPU than on the CPU, so the two are told apart. */
function modelInWords({ name, backend }: ModelSpec): string {
  return backend === 'gpu' ? `${name} on the GPU` : name;
}

function cascadeInWords({ cheap, cheapAgent, strong, threshold, triggers }: CascadeSpec, agent?: AgentSpec) {
  const cheapModel = cheapAgent?.model.name;
  return [
    `${cheapModel && cheapModel !== agent?.model.name ? `${cheap}@${cheapModel}` : cheap} → ${strong}`,
    threshold !== DEFAULT_RULE.threshold && `threshold ${threshold}`,
    triggers.length < DEFAULT_RULE.triggers.length && `if ${triggers.join(', ') || 'never'}`,
  ].filter((words) => typeof words === 'string');
}

export function unusedName(name: string, taken: readonly string[]): string {
  let unused = name;
  for (let copy = 2; taken.includes(unused); copy++) unused = `${name} (${copy})`;
  return unused;
}

function settingsInWords({ agent, config = {}, scout }: Method): string[] {
  return [
    ...(agent ? agentInWords(agent) : []),
    ...Object.entries(config).map(([key, value]) => settingInWords(keyInWords(key), value)),
    ...(scout?.ignore.length ? [`without ${scout.ignore.join(', ')}`] : []),
    ...(scout?.emphasis ? [formatEmphasis(scout.emphasis).replaceAll('=', ' ×').replaceAll(',', ', ')] : []),
    ...(scout?.weights ? [`weights ${shortHash(JSON.stringify(scout.weights))}`] : []),
  ];
}

/** A longer text, such as a prompt, goes by its hash. */
const MAX_SHOWN_LENGTH = 40;

function settingInWords(name: string, value: unknown): string {
  if (typeof value === 'boolean') return value ? name : `no ${name}`;
  const text = [value].flat().join(', ') || 'none';
  return `${name} ${text.length > MAX_SHOWN_LENGTH ? shortHash(text) : text}`;
}

function shortHash(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, 6);
}

function agentInWords({ budgets, graph, ...agent }: AgentSpec): string[] {
  return [
    'text' in agent.prompt ? 'edited prompt' : agent.prompt.id,
    agent.strict && 'strict',
    `only ${agent.tools.join(', ')}`,
    budgets.steps && formatCount(budgets.steps, 'step'),
    budgets.tokens && formatCount(budgets.tokens, 'token'),
    formatCount(agent.samples, 'sample'),
    `temperature ${agent.temperature}`,
    `seed ${agent.seed}`,
    graph && formatCount(graph.hops, 'hop'),
    graph && `${graph.edgeKinds.join(', ')} edges`,
  ].filter((words) => typeof words === 'string');
}
