import type * as z from 'zod';
import type { RunSpec } from '../trace/spec.ts';
import * as builtIn from './built-in.ts';
import { cascadeAmong } from './cascade.ts';
import type { Explorer } from './explorer.ts';
import { configured, fieldsOf } from './fields.ts';
import { isPlayed } from './person/player.ts';
import { you } from './person/you.ts';
import type { Settings } from './settings.ts';

const { bm25, scout, dense, hybrid, rerank, agentless, shell, graph, agent, guided } = builtIn;

/** From the simplest up, and then any others by name. */
const STAGES = [
  ...new Set([
    bm25,
    scout,
    dense,
    hybrid,
    rerank,
    agentless,
    shell,
    graph,
    agent,
    guided,
    ...Object.values(builtIn),
  ]),
];

/** Those that run unattended, which is all but the person. */
export const EXPLORERS: readonly Explorer[] = [...STAGES, cascadeAmong(STAGES)];

/** The best of those that need no download. */
export const DEFAULT_EXPLORER = scout;

export function findExplorer(name: string | undefined): Explorer | undefined {
  return EXPLORERS.find((explorer) => explorer.name === name);
}

/** As those settings configure it. */
export function explorerNamed(name: string, settings?: Settings): Explorer {
  const explorer = findExplorer(name);
  if (explorer) return settings ? configured(explorer, settings) : explorer;
  const names = EXPLORERS.map(({ name }) => name).join(', ');
  throw new Error(`There is no explorer named "${name}". Choose from ${names}.`);
}

/** The name of a run's explorer, or of one of its stages, that this version does not have. */
export function missingExplorer({
  explorer,
  cascade,
}: Pick<RunSpec, 'explorer' | 'cascade'>): string | undefined {
  if (!findExplorer(explorer)) return explorer;
  return (
    cascade && [cascade.cheap, cascade.strong].find((wanted) => !STAGES.some(({ name }) => name === wanted))
  );
}

export function explorerOfSpec(spec: RunSpec): Explorer {
  return isPlayed(spec) ? you : explorerNamed(spec.explorer, { ...spec.config, cascade: spec.cascade });
}

/** For a schema of something that holds an explorer's name and settings. One that this version lacks passes. */
export function checkSettings(
  { explorer: name, settings = {} }: { explorer: string; settings?: Settings },
  context: z.RefinementCtx,
): void {
  const explorer = findExplorer(name);
  if (!explorer) return;
  // Its groups choose what its other settings are.
  const groups = Object.fromEntries(
    fieldsOf(explorer).flatMap(({ group }) => (group ? [[group, settings[group]]] : [])),
  );
  const error =
    explorer.config.safeParse(groups).error ??
    configured(explorer, settings).config.safeParse(settings).error;
  for (const { path, message } of error?.issues ?? [])
    context.addIssue({ code: 'custom', path: ['settings', ...path], message });
}
