import * as z from 'zod';
import { configured, EXPLORERS, explorerNamed } from '../explorers/index.ts';
import { YOU } from '../explorers/person/player.ts';
import { EVIDENCE_KINDS } from '../search/scout/evidence/kinds.ts';
import { formatCount } from '../text/format.ts';
import type { RunSpec } from '../trace/spec.ts';
import type { Setup } from './experiment.ts';
import { runAlike } from './method.ts';
import { agentSettingsSchema, defaultSettings, type AgentSettings } from './plan-run.ts';

export const MAX_NAME_LENGTH = 40;

/** Follows the name in a run whose settings were not the saved ones. */
const EDITED = ' (edited)';
const BUILT_IN_NAMES = [...EXPLORERS.map(({ name }) => name), YOU];

export const explorerNameSchema = z
  .string()
  .trim()
  .min(1, 'Give it a name.')
  .max(MAX_NAME_LENGTH, `A name may have ${MAX_NAME_LENGTH} characters.`)
  .regex(/^\P{Cc}*$/u, 'A name must be one line of text.')
  .refine((name) => !BUILT_IN_NAMES.includes(name.toLowerCase()), 'A built-in explorer has that name.')
  .refine((name) => !name.endsWith(EDITED), `A name cannot end in "${EDITED.trim()}".`);

/** A built-in explorer with settings, under a name. A file of one may be edited by hand, so a typo is refused. */
export const ownExplorerSchema = z
  .object({
    name: explorerNameSchema,
    explorer: z.enum(EXPLORERS.filter(({ preset }) => preset).map(({ name }) => name)),
    settings: agentSettingsSchema
      .omit({ savedAs: true })
      .extend({ ignore: z.array(z.enum(Object.keys(EVIDENCE_KINDS))).optional() })
      .strict(),
  })
  .superRefine(({ explorer, settings }, context) => {
    const { tools = [] } = presetOf({ explorer, settings }) ?? {};
    const unknown = settings.without?.find((tool) => !tools.includes(tool));
    if (unknown === undefined) return;
    const message = `${explorer} has no tool "${unknown}". It has ${tools.join(', ') || 'none'}.`;
    context.addIssue({ code: 'custom', path: ['settings', 'without'], message });
  });
export type OwnExplorer = z.infer<typeof ownExplorerSchema>;

function presetOf({ explorer, settings }: Setup) {
  return configured(explorerNamed(explorer), settings).preset;
}

/** The prompt and budgets are written out, so that they stay as they are if the preset's change. */
export function ownExplorer(name: string, setup: Setup): OwnExplorer {
  const preset = presetOf(setup);
  const written = preset && { prompt: preset.prompt.text, ...preset.budgets };
  const settings = agentSettingsSchema.omit({ savedAs: true }).parse({ ...written, ...setup.settings });
  return { name, explorer: setup.explorer, settings };
}

/** The settings to run a saved explorer with, under its name. `changed` are used in place of the saved ones. */
export function settingsToRun(own: OwnExplorer, changed?: AgentSettings): AgentSettings {
  const isEdited = changed !== undefined && !runAlike(own, { ...own, settings: changed });
  return { ...(changed ?? own.settings), savedAs: isEdited ? savedName(own.name) + EDITED : own.name };
}

/** The saved explorer that a run's `savedAs` comes from. */
export function savedName(savedAs: string): string {
  return savedAs.endsWith(EDITED) ? savedAs.slice(0, -EDITED.length) : savedAs;
}

/** A saved explorer as it was when it made a run, if this version could save it. */
export function ownExplorerOfRun({
  explorer,
  savedAs,
  agent,
  scout,
  cascade,
}: RunSpec): OwnExplorer | undefined {
  if (savedAs === undefined) return undefined;
  const outline = { name: savedName(savedAs), explorer, settings: { cascade, ignore: scout?.ignore } };
  const own = ownExplorerSchema.safeParse(outline).data;
  const preset = own && presetOf(own);
  if (!own || !preset || !agent) return own;

  const { prompt, tools, budgets, graph, temperature, seed, samples, strict } = agent;
  if ('id' in prompt && prompt.id !== preset.prompt.id) return undefined;
  const settings = {
    ...own.settings,
    ...graph,
    prompt: 'text' in prompt ? prompt.text : preset.prompt.text,
    steps: budgets.steps,
    tokens: budgets.tokens,
    without: preset.tools.filter((tool) => !tools.includes(tool)),
    temperature,
    seed,
    samples,
    strict,
  };
  return ownExplorerSchema.safeParse({ ...own, settings }).data;
}

/** Such as "Based on agent, with shell, SearchEntity; 5 steps and 20,000 tokens." */
export function summaryOf(own: OwnExplorer): string {
  const { preset, stages } = configured(explorerNamed(own.explorer), own.settings);
  const base = stages
    ? `A cascade from ${stages.cheap.name} to ${stages.strong.name}`
    : `Based on ${own.explorer}`;
  if (!preset?.tools.length) return `${base}.`;
  const usual = defaultSettings(preset);
  const { without = [], strict, steps = usual.steps, tokens = usual.tokens } = own.settings;
  const tools = preset.tools.filter((tool) => !without.includes(tool)).join(', ') || 'no tools';
  const budgets = strict ? 'strict' : `${formatCount(steps, 'step')} and ${formatCount(tokens, 'token')}`;
  return `${base}, with ${tools}; ${budgets}.`;
}
