import type { CompactGraph } from '../graph/build/compact-graph.ts';
import type { Entity } from '../graph/graph.ts';
import { searchCorpus, type Corpus, type SearchResult } from './bm25.ts';
import type { InvertedIndex } from './build/inverted-index.ts';

export interface IndexedGraph {
  graph: CompactGraph;
  index: EntityIndex;
}

const SEPARATORS = ['/', ':', '.'];

/** A graph's name and BM25 indexes. With `CodeGraph.entity`, which finds by id, these are LocAgent's three. */
export class EntityIndex {
  #byLastSegment: Map<string, number[]> | undefined;
  /** An entity's number in the graph is its document's. */
  readonly corpus: Corpus;

  constructor(
    private readonly graph: CompactGraph,
    inverted: InvertedIndex,
  ) {
    const { ids, counts } = graph;
    this.corpus = inverted.asCorpus(ids, ids.length - counts.directory);
  }

  /**
   * Entities by the end of their id, at a `/`, `:` or `.`: `rate`, `Tax.rate` or `tax.py`. Other letter
   * cases count only if none matches exactly.
   */
  named(name: string): Entity[] {
    if (name === '') return [];
    this.#byLastSegment ??= byLastSegment(this.graph.ids);
    const candidates = this.#byLastSegment.get(lastSegment(name)) ?? [];
    const matching = (fold: (text: string) => string) =>
      candidates.filter((number) => endsInName(fold(this.graph.ids[number] ?? ''), fold(name)));
    const exact = matching((text) => text);
    const found = exact.length > 0 ? exact : matching((text) => text.toLowerCase());
    return found.map((number) => this.graph.entityAt(number));
  }

  /** BM25 over ids and text, for files, classes and functions. A line counts for the innermost that holds it. */
  search(query: string, limit: number, accept?: (entity: Entity) => boolean): SearchResult {
    return searchCorpus(
      this.corpus,
      query,
      limit,
      accept && ((number) => accept(this.graph.entityAt(number))),
    );
  }
}

function byLastSegment(ids: readonly string[]): Map<string, number[]> {
  const numbers = new Map<string, number[]>();
  ids.forEach((id, number) => {
    const segment = lastSegment(id);
    if (!numbers.get(segment)?.push(number)) numbers.set(segment, [number]);
  });
  return numbers;
}

function lastSegment(id: string): string {
  let start = id.length;
  while (start > 0 && !SEPARATORS.includes(id.charAt(start - 1))) start--;
  return id.slice(start).toLowerCase();
}

function endsInName(id: string, name: string): boolean {
  return id === name || (id.endsWith(name) && SEPARATORS.includes(id.charAt(id.length - name.length - 1)));
}
