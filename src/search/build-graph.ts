import { CompactGraph } from '../graph/build/compact-graph.ts';
import type { PartReader } from '../graph/build/parts.ts';
import { RecordCache, type RecordStore } from '../graph/build/record-cache.ts';
import { link } from '../graph/link.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { BuildMemory } from './build/build-memory.ts';
import { InvertedIndex } from './build/inverted-index.ts';
import { CACHE_VERSION } from './build/parsed-file.ts';
import type { ParserHost } from './build/parser-pool.ts';
import { SnapshotParser, type BuildOptions } from './build/snapshot-parser.ts';
import { EntityIndex, type IndexedGraph } from './entity-index.ts';

/** What a build needs from the browser or from Node. */
export interface GraphHost extends ParserHost {
  cache: RecordStore;
  /** For a host that builds one graph after another. */
  memory?: BuildMemory;
  /** Whether a new graph goes into the cache. By default it does. */
  keepsGraph?: boolean;
}

/** Past this share of the cache, a long experiment's graphs would only push out its earlier ones. */
const MAX_STORED_SHARE = 0.5;

/**
 * Reopens the snapshot's graph if it is cached, and otherwise parses the files that are not. A file that
 * cannot be parsed is listed in the graph's `problems`, and can still be searched. Without a grammar
 * that it needs, it rejects.
 */
export async function buildIndexedGraph(
  snapshot: Snapshot,
  host: GraphHost,
  options: BuildOptions = {},
): Promise<IndexedGraph> {
  const records = new RecordCache(host.cache);
  const name = graphRecordName(snapshot);
  const reopened = await records.read(name, decode);
  options.signal?.throwIfAborted();
  if (reopened) return reopened;

  const { memory = new BuildMemory(), keepsGraph = true } = host;
  const { graph, inverted, isFinal } = await build(snapshot, host, memory, options);
  if (keepsGraph && isFinal && memory.storedBytes < MAX_STORED_SHARE * host.cache.maxBytes) {
    const parts = [...graph.toParts(), ...inverted.toParts()];
    await records.write(name, () => parts);
    for (const { byteLength } of parts) memory.storedBytes += byteLength;
  }
  return { graph, index: new EntityIndex(graph, inverted) };
}

async function build(snapshot: Snapshot, host: GraphHost, memory: BuildMemory, options: BuildOptions) {
  // A host without a memory keeps results only in its cache, where the graph would push out so large a pack.
  const maxResultBytes = host.memory ? Infinity : MAX_STORED_SHARE * host.cache.maxBytes;
  const parser = new SnapshotParser(snapshot, new RecordCache(host.cache), memory, maxResultBytes);
  const [{ problems, isFinal, stored }, { entities, edges }] = await Promise.all([
    parser.parse(host, options),
    parser.outlines.then((outlines) => link(snapshot, outlines)),
  ]);
  options.signal?.throwIfAborted();
  const graph = CompactGraph.of(entities, edges, problems);
  const inverted = parser.index(graph);
  await stored;
  return { graph, inverted, isFinal };
}

/** A copy that lacks some files' contents has the same id as the whole, but not the same graph. */
export function graphRecordName(snapshot: Snapshot): string {
  const lacking = snapshot.files.filter((file) => !snapshot.isReadable(file));
  return `graph-${CACHE_VERSION}-${snapshot.id}-${lacking.length}`;
}

function decode(parts: PartReader): IndexedGraph {
  const graph = CompactGraph.fromParts(parts);
  return { graph, index: new EntityIndex(graph, InvertedIndex.fromParts(parts)) };
}
