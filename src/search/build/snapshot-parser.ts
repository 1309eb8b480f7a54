import type { CompactGraph } from '../../graph/build/compact-graph.ts';
import type { RecordCache } from '../../graph/build/record-cache.ts';
import type { FileProblem } from '../../graph/graph.ts';
import { languageIn } from '../../graph/languages/index.ts';
import type { Outline } from '../../graph/outline.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { BuildMemory, CommitSeries, PlacedFile } from './build-memory.ts';
import type { FileToParse } from './file-parser.ts';
import type { InvertedIndex } from './inverted-index.ts';
import { ParseCache } from './parse-cache.ts';
import { parseInPool, type ParseOutcome, type ParserHost } from './parser-pool.ts';

export interface BuildOptions {
  /** Counts the files that need parsing; a build with none reports nothing. */
  onProgress?: (progress: { done: number; total: number }) => void;
  signal?: AbortSignal;
}

export interface ParsedSnapshot {
  problems: FileProblem[];
  /** False if anything went wrong that another try might get right, such as a download or a deadline. */
  isFinal: boolean;
  /** Resolves once the results are in the cache. Other work can go on meanwhile. */
  stored?: Promise<void>;
}

interface KeyedFile extends Omit<FileToParse, 'bytes'> {
  key: string;
  hasText: boolean;
}

/** Files with one key are parsed once, for all of their paths. */
interface DistinctFile extends Omit<FileToParse, 'bytes'> {
  key: string;
  paths: string[];
}

/** Found by path only: they repeat each message in every language, and would bury the code that raises it. */
const TRANSLATIONS = /\.(po|pot|mo)$/;

/** Progress is reported about this many times, since each report may be a message to the page. */
const PROGRESS_STEPS = 100;

/** Linking more source files than this waits for the threads to end, so as to have their memory. */
const MAX_LINKED_EARLY = 10_000;

/** Parses each distinct file that neither memory nor the cache has, and adds it to them. For one use. */
export class SnapshotParser {
  /** By path. Usually ready while plain text is still being read, so that linking can go on beside that. */
  readonly outlines: Promise<Map<string, Outline>>;
  #onOutlined: (() => void) | undefined;

  readonly #listing: KeyedFile[];
  readonly #cache: ParseCache;
  readonly #series: CommitSeries;
  /** These two are by key. */
  readonly #distinct = new Map<string, DistinctFile>();
  readonly #failures = new Map<string, string>();
  /** By path. */
  readonly #placed = new Map<string, PlacedFile>();
  #resultBytes = 0;

  constructor(
    private readonly snapshot: Snapshot,
    records: RecordCache,
    memory: BuildMemory,
    /** If new results come to more, none is kept, in memory or in the cache. */
    private readonly maxResultBytes: number,
  ) {
    this.#cache = new ParseCache(records);
    this.#listing = snapshot.files.map((file) => {
      const { path, hash } = file;
      const { grammar, embedded, extensions } = languageIn(snapshot, path) ?? {};
      // The same bytes are read in another way as a notebook or a component.
      const format = `${grammar ?? 'text'}${embedded ? extensions?.[0] : ''}`;
      const hasText = snapshot.isReadable(file) && !TRANSLATIONS.test(path);
      return { path, grammar, key: `${hash} ${format}`, hasText };
    });
    for (const { path, grammar, key, hasText } of this.#listing) {
      if (!hasText || this.#distinct.get(key)?.paths.push(path)) continue;
      this.#distinct.set(key, { path, grammar, key, paths: [path] });
    }
    this.#series = memory.seriesFor([...this.#distinct.keys()]);
    this.outlines = new Promise<void>((resolve) => (this.#onOutlined = resolve)).then(() => this.#outlines());
  }

  async parse(host: ParserHost, { onProgress, signal }: BuildOptions): Promise<ParsedSnapshot> {
    const { results } = this.#series;
    // After a series' first commit, the cache would cost more to read and rewrite than it could save.
    const isFirst = results.size === 0;
    if (isFirst) for (const found of await this.#cache.read(this.#distinct.keys())) results.set(...found);

    const unknown = this.#placeKnown();
    const total = unknown.length;
    let done = 0;
    let sourcesLeft = unknown.filter(({ grammar }) => grammar !== undefined).length;
    const linksEarly = sourcesLeft <= MAX_LINKED_EARLY;

    const onParsed = (file: DistinctFile, outcome: ParseOutcome) => {
      this.#record(file, outcome);
      if (++done === total || done % Math.ceil(total / PROGRESS_STEPS) === 0) onProgress?.({ done, total });
      // Not at once: this thread is about to hand out more work, and linking would keep it from that.
      if (file.grammar !== undefined && --sourcesLeft === 0 && linksEarly)
        setTimeout(() => this.#onOutlined?.());
    };
    if (total > 0) onProgress?.({ done, total });
    await parseInPool(unknown, host, onParsed, signal);
    this.#onOutlined?.();

    const hasNews = isFirst && this.#failures.size < total && this.#series.results.size > 0;
    const stored = hasNews ? this.#cache.write(this.snapshot.id, results) : undefined;
    return { problems: this.#problems(), isFinal: this.#failures.size === 0, stored };
  }

  /** Once parsed and linked. */
  index(graph: CompactGraph): InvertedIndex {
    const files = this.#listing.flatMap(({ path }) => this.#placed.get(path)?.documents ?? []);
    return this.#series.documents.invert(files, graph);
  }

  /** Returns the files that are left to parse. */
  #placeKnown(): (DistinctFile & FileToParse)[] {
    for (const { path, hasText } of this.#listing) if (!hasText) this.#place([path], undefined);
    const unknown = [];
    for (const file of this.#distinct.values()) {
      const encoded = this.#series.results.get(file.key);
      if (encoded) this.#place(file.paths, encoded);
      else unknown.push({ ...file, bytes: this.snapshot.bytes(file.path) ?? Uint8Array.of() });
    }
    return unknown;
  }

  #record({ key, paths }: DistinctFile, { parsed, failure }: ParseOutcome): void {
    this.#place(paths, parsed);
    if (failure !== undefined) this.#failures.set(key, failure);
    else if (parsed) this.#series.results.set(key, parsed);
    if ((this.#resultBytes += parsed?.length ?? 0) > this.maxResultBytes) this.#series.forget();
  }

  #place(paths: string[], encoded: Uint8Array | undefined): void {
    for (const path of paths) this.#placed.set(path, this.#series.place(path, encoded));
  }

  #outlines(): Map<string, Outline> {
    const outlines = new Map<string, Outline>();
    for (const [path, { outline }] of this.#placed) if (outline) outlines.set(path, outline);
    return outlines;
  }

  #problems(): FileProblem[] {
    return this.#listing.flatMap(({ path, grammar, key, hasText }) => {
      const unreadable = grammar !== undefined && !hasText ? 'It could not be read.' : undefined;
      const reason = unreadable ?? this.#failures.get(key) ?? this.#placed.get(path)?.outline?.problem;
      return reason === undefined ? [] : { path, reason };
    });
  }
}
