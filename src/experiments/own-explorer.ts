import * as z from 'zod';
import { checkSettings, EXPLORERS, explorerNamed } from '../explorers/index.ts';
import { YOU } from '../explorers/person/player.ts';
import { codeIn, script } from '../explorers/scripts/script.ts';
import { settingsSchema, type Settings } from '../explorers/settings.ts';
import { formatEmphasis } from '../search/scout/tuning.ts';
import { formatCount } from '../text/format.ts';
import type { RunSpec } from '../trace/spec.ts';
import type { Setup } from './experiment.ts';
import { ANY_MODELS, methodOfSetup, runAlike, usualMethod } from './method.ts';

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

/** Built-in explorers whose names a user was once free to take. What was saved under one opens as "NAME (mine)". */
const ONCE_FREE_NAMES = ['agentless', 'dense', 'hybrid', 'script'];
const keptNameSchema = z
  .string()
  .transform((name) => (ONCE_FREE_NAMES.includes(name.toLowerCase()) ? `${name} (mine)` : name))
  .pipe(explorerNameSchema);

const SETTING_KEYS = new Set(EXPLORERS.flatMap(({ config }) => Object.keys(config.shape)));

/** A built-in explorer with settings, under a name. A file of one may be edited by hand, so a typo is refused. */
export const ownExplorerSchema = z
  .object({
    name: keptNameSchema,
    explorer: z.enum(EXPLORERS.map(({ name }) => name)),
    settings: settingsSchema.superRefine((settings, context) => {
      const keys = Object.keys(settings).filter(
        (key) => !SETTING_KEYS.has(key) && settings[key] !== undefined,
      );
      if (keys.length > 0) context.addIssue({ code: 'unrecognized_keys', keys });
    }),
  })
  .superRefine(checkSettings);
export type OwnExplorer = z.infer<typeof ownExplorerSchema>;

/** Every setting is written out, so that it stays as it is if the default changes. */
export function ownExplorer(name: string, { explorer, settings = {} }: Setup): OwnExplorer {
  return { name, explorer, settings: explorerNamed(explorer, settings).config.parse(settings) };
}

/** The settings to run a saved explorer with, under its name. `changed` are used in place of the saved ones. */
export function settingsToRun(own: OwnExplorer, changed?: Settings): Settings {
  const isEdited = changed !== undefined && !runAlike(own, { ...own, settings: changed });
  return { ...(changed ?? own.settings), savedAs: isEdited ? savedName(own.name) + EDITED : own.name };
}

/** The saved explorer that a run's `savedAs` comes from. */
export function savedName(savedAs: string): string {
  return savedAs.endsWith(EDITED) ? savedAs.slice(0, -EDITED.length) : savedAs;
}

/** A saved explorer as it was when it made a run, if this version could save it. */
export function ownExplorerOfRun(spec: RunSpec): OwnExplorer | undefined {
  const { explorer, savedAs, agent, scout, cascade, config } = spec;
  const usual = usualMethod(spec);
  if (savedAs === undefined || !usual) return undefined;
  const settings = {
    ...config,
    cascade,
    ignore: scout?.ignore,
    emphasis: scout?.emphasis && formatEmphasis(scout.emphasis),
    weights: scout?.weights && JSON.stringify(scout.weights),
  };
  if (agent && usual.agent) {
    const { prompt, tools, budgets, graph, ...others } = agent;
    if ('id' in prompt && JSON.stringify(prompt) !== JSON.stringify(usual.agent.prompt)) return undefined;
    const without = usual.agent.tools.filter((tool) => !tools.includes(tool));
    Object.assign(settings, others, budgets, graph, {
      without,
      prompt: 'text' in prompt ? prompt.text : undefined,
    });
  }
  const saved = explorerNamed(explorer, settings).config.safeParse(settings).data;
  return ownExplorerSchema.safeParse({ name: savedName(savedAs), explorer, settings: saved }).data;
}

/** Such as "Based on agent, with shell, SearchEntity; 5 steps and 20,000 tokens." */
export function summaryOf(own: OwnExplorer): string {
  const code = own.explorer === script.name ? codeIn(own.settings) : undefined;
  if (code !== undefined) return `A script of ${formatCount(code.trimEnd().split('\n').length, 'line')}.`;
  const { agent, cascade, scout } = methodOfSetup({ ...own, ...ANY_MODELS });
  const base = cascade ? `A cascade from ${cascade.cheap} to ${cascade.strong}` : `Based on ${own.explorer}`;
  if (!agent?.tools.length)
    return scout?.emphasis ? `${base}, with ${formatEmphasis(scout.emphasis)}.` : `${base}.`;
  const { steps = 0, tokens = 0 } = agent.budgets;
  const budgets = agent.strict
    ? 'strict'
    : `${formatCount(steps, 'step')} and ${formatCount(tokens, 'token')}`;
  return `${base}, with ${agent.tools.join(', ')}; ${budgets}.`;
}
