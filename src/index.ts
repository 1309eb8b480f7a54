// What a script may import from 'dowser'. docs/library.md shows it in use.
import { endpointEncoder } from './cli/encoder.ts';
import { locateOnce, type Located, type LocatedFile } from './cli/locate.ts';
import type { Explorer } from './explorers/explorer.ts';
import { configured } from './explorers/fields.ts';
import { DEFAULT_EXPLORER, explorerNamed } from './explorers/index.ts';
import { endpointModel, type EndpointOptions } from './models/endpoint.ts';
import { scoreRanking, type Score, type View } from './scoring/score.ts';
import type { RunEvent } from './trace/events.ts';
import { issueProblem } from './trace/task.ts';

export type { Chat } from './explorers/chat.ts';
export type { Context } from './explorers/context.ts';
export { defineExplorer, type ExplorerDefinition } from './explorers/explorer.ts';
export type { History, PastCommit } from './snapshot/history.ts';
export type { EndpointOptions, Explorer, Located, LocatedFile, RunEvent, Score, View };

export interface LocateOptions {
  /** A folder, a zip, a tarball or a git directory. */
  repo: string;
  /** The commit to read from a git directory. */
  commit?: string;
  /** The issue's text. */
  issue: string;
  /** Folders, files or globs. With any, the rest of the repository is left out. */
  paths?: readonly string[];
  /** A built-in explorer's name, or one from `defineExplorer`. By default, scout. */
  explorer?: string | Explorer;
  /** In place of the explorer's defaults, such as `{ steps: 4 }`. */
  settings?: Record<string, unknown>;
  /** For an explorer that needs a model. */
  model?: EndpointOptions;
  /** For an explorer that needs an encoder: a server with `/embeddings`. */
  encoder?: EndpointOptions;
  /** Hears each event of the trace as it happens. */
  onEvent?: (event: RunEvent) => void;
  /** Aborting ends the run as `cancelled`. */
  signal?: AbortSignal;
}

/**
 * Ranks the files that the fix for an issue will touch. It rejects if the run cannot start. Once it has started,
 * `status` says how it ended.
 *
 * @example
 * const { files } = await locate({ repo: '.', issue: 'parse() drops empty items' });
 */
export async function locate(options: LocateOptions): Promise<Located> {
  const { explorer: chosen = DEFAULT_EXPLORER, settings = {}, model, encoder, onEvent } = options;
  const problem = issueProblem(options.issue);
  if (problem) throw new Error(problem);

  const explorer = configured(typeof chosen === 'string' ? explorerNamed(chosen) : chosen, settings);
  const known = Object.keys(explorer.config.shape);
  const unknown = Object.keys(settings).find((key) => !known.includes(key));
  if (unknown !== undefined)
    throw new Error(`${explorer.name} has no setting "${unknown}". It has ${known.join(', ') || 'none'}.`);

  const choice = {
    explorer,
    settings,
    model: model && endpointModel(model),
    encoder: encoder && endpointEncoder(encoder),
  };
  return locateOnce({ ...options, onEvent: (event) => onEvent?.(event) }, choice);
}

/**
 * Scores a ranking against what the fix changed, as `dowser score` does for one task.
 *
 * @example
 * score(['a.py', 'b.py'], ['b.py']).metrics['mrr']; // 0.5
 */
export function score(ranking: readonly string[], changed: readonly string[], view?: View): Score {
  const scored = scoreRanking(ranking, changed, view);
  if (!scored)
    throw new Error('There is no changed file to score against. Markdown counts only with keepMarkdown.');
  return scored;
}
