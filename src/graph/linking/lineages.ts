import type { Expression } from '../expression.ts';
import { type Frame, type Holder, isHolder, type Value } from './model.ts';

/** Far more than any written hierarchy has. It bounds the time and the stack that a generated one takes. */
const MAX_ANCESTORS = 100;

export interface Lineage {
  /** In the order in which members are looked for. */
  ancestors: Holder[];
  hasExternalBase: boolean;
}

/** The bases of each class, followed to their ends. */
export class Lineages {
  readonly #known = new Map<Holder, Lineage>();
  readonly #evaluate: (base: Expression, frame: Frame) => Value;
  #depth = 0;

  constructor(evaluate: (base: Expression, frame: Frame) => Value) {
    this.#evaluate = evaluate;
  }

  of(holder: Holder): Lineage {
    const known = this.#known.get(holder);
    if (known) return known;
    const lineage: Lineage = { ancestors: [], hasExternalBase: false };
    if (this.#depth >= MAX_ANCESTORS) return lineage;
    // Stored while still empty, which is what ends a cycle.
    this.#known.set(holder, lineage);
    this.#depth++;
    const visits: Holder[] = [];
    const bases = this.#basesOf(holder);
    for (const base of bases) {
      if (base.kind === 'external') lineage.hasExternalBase = true;
      if (!isHolder(base)) continue;
      const { ancestors, hasExternalBase } = this.of(base);
      visits.push(base, ...ancestors);
      lineage.hasExternalBase ||= hasExternalBase;
    }
    this.#depth--;
    // Keeping the last visit puts a shared base after all that derive from it, as Python does.
    const distinct = bases.length > 1 ? [...new Set(visits.reverse())].reverse() : visits;
    lineage.ancestors = distinct.filter((ancestor) => ancestor !== holder).slice(0, MAX_ANCESTORS);
    return lineage;
  }

  /** For when classes have gained bodies. */
  forget(): void {
    this.#known.clear();
  }

  #basesOf(holder: Holder): Value[] {
    const bases: Value[] = [];
    for (const body of holder.bodies) {
      body.scope.bases?.forEach((base) => bases.push(this.#evaluate(base, body.parent ?? body)));
    }
    return bases;
  }
}
