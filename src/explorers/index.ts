import type { CascadeSpec } from '../trace/spec.ts';
import { bm25 } from './bm25.ts';
import { CASCADE, cascadeOf } from './cascade.ts';
import { DEFAULT_RULE } from './escalation.ts';
import type { Explorer } from './explorer.ts';
import { agent } from './presets/agent.ts';
import { graph } from './presets/graph.ts';
import { guided } from './presets/guided.ts';
import { rerank } from './presets/rerank.ts';
import { shell } from './presets/shell.ts';
import { scout } from './scout.ts';

/** Those that a cascade can be made of. */
export const STAGES: readonly Explorer[] = [bm25, scout, rerank, shell, graph, agent, guided];

export const EXPLORERS: readonly Explorer[] = [...STAGES, cascadeOf(scout, guided, DEFAULT_RULE)];

export const DEFAULT_EXPLORER = bm25;

export const DEFAULT_CASCADE = { cheap: scout.name, strong: guided.name, ...DEFAULT_RULE };

export function explorerNamed(name: string, among = EXPLORERS): Explorer {
  const explorer = among.find((explorer) => explorer.name === name);
  if (explorer) return explorer;
  throw new Error(
    `There is no explorer named "${name}". Choose from ${among.map(({ name }) => name).join(', ')}.`,
  );
}

/** What a cascade needs depends on its stages, which settings or a spec may choose. Any other explorer is as it is. */
export function configured(
  explorer: Explorer,
  { cascade }: { cascade?: Partial<CascadeSpec> } = {},
): Explorer {
  if (explorer.name !== CASCADE) return explorer;
  const {
    cheap = DEFAULT_CASCADE.cheap,
    strong = DEFAULT_CASCADE.strong,
    threshold = DEFAULT_CASCADE.threshold,
    triggers = DEFAULT_CASCADE.triggers,
  } = cascade ?? {};
  return cascadeOf(explorerNamed(cheap, STAGES), explorerNamed(strong, STAGES), { threshold, triggers });
}
