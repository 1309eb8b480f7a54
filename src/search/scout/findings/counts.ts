/** Counts by entity, which are quick to go through and to clear when few are set. */
export class Counts {
  holders: number[] = [];
  readonly #counts: Uint32Array;

  constructor(size: number) {
    this.#counts = new Uint32Array(size);
  }

  of(entity: number): number {
    return this.#counts[entity] ?? 0;
  }

  add(entity: number, count: number): void {
    if (this.#counts[entity] === 0) this.holders.push(entity);
    this.#counts[entity] = this.of(entity) + count;
  }

  clear(): void {
    for (const entity of this.holders) this.#counts[entity] = 0;
    this.holders = [];
  }
}
