import type { Columns } from '../../graph/build/compact-graph.ts';
import { groupPlaces, type Groups } from '../../graph/build/groups.ts';
import { EDGE_KINDS } from '../../graph/graph.ts';

const [CONTAIN, IMPORT] = [EDGE_KINDS.indexOf('contain'), EDGE_KINDS.indexOf('import')];

/** What the graph's edges say of each entity. `contain` is not a use. */
export class Usage {
  readonly containers: Uint32Array;
  /** How many edges lead to it, from anywhere and from the core. */
  readonly uses: Uint32Array;
  readonly coreUses: Uint32Array;
  /** Of a file with its definitions: the edges that leave it, its imports, and its uses by the rest of the core. */
  readonly fileCalls: Uint32Array;
  readonly fileImports: Uint32Array;
  readonly fileUses: Uint32Array;

  readonly #bySource: Groups;
  readonly #byTarget: Groups;

  constructor({ sources, targets, labels, files }: Columns, isCore: Uint8Array) {
    const column = () => new Uint32Array(files.length);
    [this.containers, this.uses, this.coreUses] = [column(), column(), column()];
    [this.fileCalls, this.fileImports, this.fileUses] = [column(), column(), column()];
    this.#bySource = groupPlaces(sources, files.length);
    this.#byTarget = groupPlaces(targets, files.length);

    targets.forEach((to, edge) => {
      const from = sources[edge] ?? 0;
      const kind = (labels[edge] ?? 0) >> 1;
      if (kind === CONTAIN) {
        this.containers[to] = from;
        return;
      }
      increment(this.uses, to);
      increment(this.fileCalls, files[from]);
      if (kind === IMPORT) increment(this.fileImports, from);
      if (isCore[from]) increment(this.coreUses, to);
      if (isCore[from] && files[from] !== files[to]) increment(this.fileUses, files[to]);
    });
  }

  /** As places in the graph's columns. */
  edgesFrom(entity: number): Uint32Array {
    return groupOf(this.#bySource, entity);
  }

  edgesTo(entity: number): Uint32Array {
    return groupOf(this.#byTarget, entity);
  }
}

function groupOf({ starts, places }: Groups, key: number): Uint32Array {
  return places.subarray(starts[key], starts[key + 1]);
}

function increment(counts: Uint32Array, at = 0): void {
  counts[at] = (counts[at] ?? 0) + 1;
}
