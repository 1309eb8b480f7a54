import type { Edge, Entity } from '../graph/graph.ts';
import type { SearchResult } from '../search/bm25.ts';
import type { Scouting } from '../search/scout/rank.ts';
import type { Tuning } from '../search/scout/tuning.ts';
import type { Sandbox } from '../shell/sandbox.ts';
import type { History } from '../snapshot/history.ts';
import type { Answer, RankedFile } from '../trace/events.ts';
import type { GraphQuery } from './graph/queries.ts';
import type { ScriptSandbox } from './scripts/sandbox.ts';
import type { ToolResult } from './tools/tool.ts';

/** Direct in a terminal, through a worker in a tab. */
type Eventually<Result> = Result | Promise<Result>;

export type OnProgress = (progress: { done: number; total: number }) => void;

/** Questions about a snapshot that have small answers, so that the snapshot can stay in a worker. */
export interface Lookups {
  buildIndex(): Eventually<void>;
  search(query: string, limit: number): Eventually<SearchResult>;
  paths(): Eventually<string[]>;
  /** `undefined` for a missing, binary or secret file. */
  text(path: string): Eventually<string | undefined>;
  history(): Eventually<History>;
  /** The snapshot's files that a text names. */
  pathsIn(text: string): Eventually<string[]>;
  /** Checks an answer's paths. With the repository's name, also repairs mangled ones. */
  checkPaths(paths: string[], repair?: { repo: string }): Eventually<RankedFile[]>;

  buildGraph(onProgress?: OnProgress): Promise<void>;
  queryGraph(query: GraphQuery, maxBytes: number): Promise<ToolResult>;
  entities(path?: string): Promise<Entity[]>;
  edges(id?: string): Promise<Edge[]>;
  sources(ids: string[]): Promise<string[]>;
  /** As `checkPaths`, for an answer that may name classes and functions. */
  checkLocations(locations: string[], repair?: { repo: string }): Promise<Answer>;

  /** What scout needs besides the graph. */
  prepareScout(): Promise<void>;
  scout(
    issue: string,
    ignoredEvidence?: string[],
    functionCount?: number,
    tuning?: Tuning,
  ): Promise<Scouting>;
}

export interface Workspace {
  lookups: Lookups;
  sandbox: Sandbox & { open(signal?: AbortSignal): Promise<unknown> };
  scripts: ScriptSandbox;
}
