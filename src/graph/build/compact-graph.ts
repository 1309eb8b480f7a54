import {
  EDGE_KINDS,
  NODE_KINDS,
  type CodeGraph,
  type Edge,
  type Entity,
  type FileProblem,
  type Span,
  type EdgeKind,
} from '../graph.ts';
import { groupPlaces, type Groups } from './groups.ts';
import { jsonPart, listParts, type PartReader } from './parts.ts';

/** Edges between numbered entities, in the columns that a `CompactGraph` has. */
export class EdgeList {
  readonly sources: number[] = [];
  readonly targets: number[] = [];
  readonly labels: number[] = [];

  /** Returns the edge's place. */
  add(from: number, to: number, kind: EdgeKind, guess = false): number {
    this.sources.push(from);
    this.targets.push(to);
    return this.labels.push(2 * EDGE_KINDS.indexOf(kind) + Number(guess)) - 1;
  }

  /** Makes an edge no longer a guess. */
  confirm(place: number): void {
    this.labels[place] = (this.labels[place] ?? 0) & ~1;
  }
}

/** Entities and edges as columns. An entity is known by its number, which is its place in `ids`. */
export interface Columns {
  ids: readonly string[];
  problems: readonly FileProblem[];
  kinds: Uint8Array;
  /** The number of each entity's file. A file or a directory is its own. */
  files: Uint32Array;
  /** Where each entity's part of `spanLines` starts, and where the last ends. */
  spanStarts: Uint32Array;
  /** Start, end, start, end... */
  spanLines: Uint32Array;
  sources: Uint32Array;
  targets: Uint32Array;
  /** Twice the edge's kind, plus one for a guess. */
  labels: Uint8Array;
}

/** A graph in typed arrays, which are small in memory and are stored and reopened as they are. */
export class CompactGraph implements CodeGraph {
  readonly ids: readonly string[];
  readonly problems: readonly FileProblem[];
  readonly counts: CodeGraph['counts'];
  /** For work on the whole graph at once, which objects would make slow. */
  readonly columns: Columns;

  readonly #numbers: ReadonlyMap<string, number>;
  readonly #bySource: Groups;
  readonly #byTarget: Groups;

  private constructor(columns: Columns, numbers = numbered(columns.ids)) {
    this.columns = columns;
    this.#numbers = numbers;
    this.ids = columns.ids;
    this.problems = columns.problems;
    this.counts = countKinds(columns);
    this.#bySource = groupPlaces(columns.sources, columns.ids.length);
    this.#byTarget = groupPlaces(columns.targets, columns.ids.length);
  }

  static of(entities: readonly Entity[], edges: EdgeList, problems: FileProblem[]): CompactGraph {
    const ids = entities.map(({ id }) => id);
    const numbers = numbered(ids);
    const numberOf = (id: string) => known(numbers.get(id), id);

    const spanLines: number[] = [];
    const spanStarts = [0];
    for (const { spans } of entities) {
      for (const { start, end } of spans) spanLines.push(start, end);
      spanStarts.push(spanLines.length);
    }
    const columns = {
      ids,
      problems,
      kinds: new Uint8Array(entities.map(({ kind }) => NODE_KINDS.indexOf(kind))),
      files: new Uint32Array(entities.map(({ path }) => numberOf(path))),
      spanStarts: new Uint32Array(spanStarts),
      spanLines: new Uint32Array(spanLines),
      sources: new Uint32Array(edges.sources),
      targets: new Uint32Array(edges.targets),
      labels: new Uint8Array(edges.labels),
    };
    return new CompactGraph(columns, numbers);
  }

  static fromParts(parts: PartReader): CompactGraph {
    return new CompactGraph({
      ids: parts.list() as string[],
      problems: parts.json() as FileProblem[],
      kinds: parts.bytes(),
      files: parts.uint32s(),
      spanStarts: parts.uint32s(),
      spanLines: parts.uint32s(),
      sources: parts.uint32s(),
      targets: parts.uint32s(),
      labels: parts.bytes(),
    });
  }

  toParts(): ArrayBufferView[] {
    const { ids, problems, kinds, files, spanStarts, spanLines, sources, targets, labels } = this.columns;
    const numbers = [kinds, files, spanStarts, spanLines, sources, targets, labels];
    return [...listParts(ids), jsonPart(problems), ...numbers];
  }

  numberOf(id: string): number | undefined {
    return this.#numbers.get(id);
  }

  entityAt(number: number): Entity {
    const { ids, kinds, files, spanStarts, spanLines } = this.columns;
    const id = known(ids[number], number);
    const spans: Span[] = [];
    for (let at = spanStarts[number] ?? 0; at < (spanStarts[number + 1] ?? 0); at += 2) {
      spans.push({ start: spanLines[at] ?? 0, end: spanLines[at + 1] ?? 0 });
    }
    const kind = known(NODE_KINDS[kinds[number] ?? 0], id);
    return { id, kind, path: known(ids[files[number] ?? 0], id), spans };
  }

  entity(id: string): Entity | undefined {
    const number = this.numberOf(id);
    return number === undefined ? undefined : this.entityAt(number);
  }

  outgoing(id: string): Edge[] {
    return this.#edgesOf(id, this.#bySource);
  }

  incoming(id: string): Edge[] {
    return this.#edgesOf(id, this.#byTarget);
  }

  *entities(): Iterable<Entity> {
    for (const number of this.ids.keys()) yield this.entityAt(number);
  }

  *edges(): Iterable<Edge> {
    for (const place of this.columns.labels.keys()) yield this.#edgeAt(place);
  }

  #edgesOf(id: string, { starts, places }: Groups): Edge[] {
    const number = this.numberOf(id);
    if (number === undefined) return [];
    return Array.from(places.subarray(starts[number], starts[number + 1]), (place) => this.#edgeAt(place));
  }

  #edgeAt(place: number): Edge {
    const { ids, sources, targets, labels } = this.columns;
    const label = labels[place] ?? 0;
    return {
      from: known(ids[sources[place] ?? 0], place),
      to: known(ids[targets[place] ?? 0], place),
      kind: known(EDGE_KINDS[label >> 1], place),
      guess: label % 2 === 1,
    };
  }
}

function numbered(ids: readonly string[]): ReadonlyMap<string, number> {
  const numbers = new Map<string, number>();
  ids.forEach((id, number) => numbers.set(id, number));
  return numbers;
}

function countKinds({ kinds, labels }: Columns): CodeGraph['counts'] {
  const count = (values: Uint8Array, shift: number, wanted: number) => {
    let sum = 0;
    for (let at = 0; at < values.length; at++) if ((values[at] ?? 0) >> shift === wanted) sum++;
    return sum;
  };
  return Object.fromEntries([
    ...NODE_KINDS.map((kind, index) => [kind, count(kinds, 0, index)]),
    ...EDGE_KINDS.map((kind, index) => [kind, count(labels, 1, index)]),
  ]) as CodeGraph['counts'];
}

function known<Value>(value: Value | undefined, key: string | number): Value {
  if (value === undefined) throw new Error(`The graph refers to ${key}, which it does not hold.`);
  return value;
}
