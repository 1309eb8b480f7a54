import { outermostFunction } from '../graph/containment.ts';
import type { Edge, Entity } from '../graph/graph.ts';
import { searchCorpus, type Corpus, type SearchResult } from '../search/bm25.ts';
import { buildIndexedGraph, type GraphHost } from '../search/build-graph.ts';
import { indexFiles } from '../search/file-index.ts';
import { Codebase } from '../search/scout/codebase.ts';
import { scout, type Scouting } from '../search/scout/rank.ts';
import { tunedWeights, type Tuning } from '../search/scout/tuning.ts';
import { searchableText } from '../search/searchable-text.ts';
import type { History } from '../snapshot/history.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Answer, RankedFile, RankedEntity } from '../trace/events.ts';
import { CodeMap } from './graph/code-map.ts';
import { answerQuery, type GraphQuery } from './graph/queries.ts';
import { repairPath } from './repair-path.ts';
import type { ToolResult } from './tools/tool.ts';
import type { Lookups, OnProgress } from './workspace.ts';

export class SnapshotLookups implements Lookups {
  #index: Corpus | undefined;
  #codebase: Codebase | undefined;
  #codeMap: Promise<CodeMap> | undefined;
  #onProgress: OnProgress | undefined;
  /** Of a build that is under way. */
  #progress: Parameters<OnProgress>[0] | undefined;

  constructor(
    protected readonly snapshot: Snapshot,
    private readonly graphHost: GraphHost,
  ) {}

  buildIndex(): void {
    this.#indexed();
  }

  search(query: string, limit: number): SearchResult {
    return searchCorpus(this.#indexed(), query, limit);
  }

  paths(): string[] {
    return this.snapshot.files.map(({ path }) => path);
  }

  text(path: string): string | undefined {
    return this.snapshot.text(path);
  }

  /** A copy, so that what one explorer does to it cannot reach the next. */
  history(): History {
    return structuredClone(this.snapshot.history ?? []);
  }

  pathsIn(text: string): string[] {
    // A path with spaces is found where find and grep print it: at the start of a line.
    const candidates = [...(text.match(/^[^:\n]+/gm) ?? []), ...(text.match(/[^\s:'"()]+/g) ?? [])];
    const paths = candidates.map((candidate) => candidate.replace(/^(\.|\/repo)\//, ''));
    return [...new Set(paths)].filter((path) => this.snapshot.file(path));
  }

  checkPaths(paths: string[], repair?: { repo: string }): RankedFile[] {
    const files = paths.map((written) => this.#check(written, repair?.repo));
    return withoutRepeats(files, ({ path }) => path);
  }

  /** Callers share one build, and the latest to ask hears of its progress. */
  async buildGraph(onProgress?: OnProgress): Promise<void> {
    this.#onProgress = onProgress ?? this.#onProgress;
    if (this.#progress) onProgress?.(this.#progress);
    await this.codeMap();
  }

  async queryGraph(query: GraphQuery, maxBytes: number): Promise<ToolResult> {
    return answerQuery(await this.codeMap(), query, maxBytes);
  }

  async entities(path?: string): Promise<Entity[]> {
    const { graph } = await this.codeMap();
    const within = (id: string): string[] => [
      id,
      ...graph.outgoing(id).flatMap(({ kind, to }) => (kind === 'contain' ? within(to) : [])),
    ];
    return path === undefined ? [...graph.entities()] : within(path).flatMap((id) => graph.entity(id) ?? []);
  }

  async edges(id?: string): Promise<Edge[]> {
    const { graph } = await this.codeMap();
    return id === undefined ? [...graph.edges()] : [...graph.outgoing(id), ...graph.incoming(id)];
  }

  async sources(ids: string[]): Promise<string[]> {
    const { graph } = await this.codeMap();
    let open: { path: string; lines: string[] } | undefined;
    return ids.map((id) => {
      const { path = id, spans = [] } = graph.entity(id) ?? {};
      if (open?.path !== path)
        open = { path, lines: searchableText(path, this.text(path) ?? '').split('\n') };
      return open.lines.slice((spans[0]?.start ?? 1) - 1, spans.at(-1)?.end).join('\n');
    });
  }

  async checkLocations(locations: string[], repair?: { repo: string }): Promise<Answer> {
    const map = await this.codeMap();
    const checked = locations.map((written) => checkLocation(map, written, repair));
    const paths = checked.map(({ path }) => path);
    const entities = checked.flatMap(({ entity }) => entity ?? []);
    return { ranking: this.checkPaths(paths, repair), entities: withoutRepeats(entities, ({ id }) => id) };
  }

  async prepareScout(): Promise<void> {
    await this.scoutsCodebase();
  }

  async scout(
    issue: string,
    ignoredEvidence?: string[],
    functionCount?: number,
    tuning: Tuning = {},
  ): Promise<Scouting> {
    return scout(await this.scoutsCodebase(), issue, ignoredEvidence, functionCount, tunedWeights(tuning));
  }

  protected codeMap(): Promise<CodeMap> {
    const onProgress: OnProgress = (progress) => {
      this.#progress = progress;
      this.#onProgress?.(progress);
    };
    return (this.#codeMap ??= buildIndexedGraph(this.snapshot, this.graphHost, { onProgress })
      .finally(() => (this.#progress = undefined))
      .then(
        (indexed) => new CodeMap(this.snapshot, indexed),
        (error: unknown) => {
          // Forgotten, so that asking again tries again.
          this.#codeMap = undefined;
          throw error;
        },
      ));
  }

  protected async scoutsCodebase(): Promise<Codebase> {
    const map = await this.codeMap();
    return (this.#codebase ??= new Codebase(this.snapshot, map));
  }

  #check(written: string, repo: string | undefined): RankedFile {
    if (this.snapshot.file(written)) return { path: written };
    const path = repo === undefined ? undefined : repairPath(written, this.snapshot, repo);
    return path ? { path, repairedFrom: written } : { path: written, missing: true };
  }

  #indexed(): Corpus {
    return (this.#index ??= indexFiles(this.snapshot));
  }
}

/** A repeat counts once, at its first place. */
function withoutRepeats<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const firsts = new Map<string, Item>();
  for (const item of items) if (!firsts.has(keyOf(item))) firsts.set(keyOf(item), item);
  return [...firsts.values()];
}

interface Location {
  /** As written, wherever that is all there is to go on. */
  path: string;
  /** Absent if the location is a whole file. */
  entity?: RankedEntity;
}

const PATH_AND_NAME = /^(.+?\.\w+):+([^\d:].*)/;

/** One item of an answer, as a file and an entity. With the repository's name, also repairs a mangled id. */
function checkLocation(map: CodeMap, written: string, repair?: { repo: string }): Location {
  const exact = map.graph.entity(written);
  const [match, another] = exact || !repair ? [exact] : map.find(written, repair.repo);
  if (match && !another && match.spans.length > 0) {
    const { id } = outermostFunction(map.graph, match);
    return { path: match.path, entity: { id, repairedFrom: exact ? undefined : written } };
  }

  const [, path, name] = PATH_AND_NAME.exec(written) ?? [];
  if (exact || path === undefined || name === undefined) return { path: written };
  const file = repair && repairPath(path, map.snapshot, repair.repo);
  return { path, entity: { id: `${file ?? path}:${name}`, missing: true } };
}
