import { EDGE_KINDS, type EdgeKind } from '../graph.ts';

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
