/** Starting somewhere new costs about as much as this many neighbouring commits. */
const LEAST_TAKEN_OVER = 3;

/**
 * Gives each lane a stretch of neighbours, since a commit is quick to index after the one before it. A lane
 * that runs out takes over the far half of the longest stretch that is left.
 */
export function shareOut<Item>(items: readonly Item[], lanes: number): Iterable<Item>[] {
  const boundary = (lane: number) => Math.ceil((lane * items.length) / lanes);
  const stretches = Array.from({ length: lanes }, (_, lane) =>
    items.slice(boundary(lane), boundary(lane + 1)),
  );

  function* walk(own: Item[]): Iterable<Item> {
    while (own.length > 0) {
      yield* own.splice(0, 1);
      if (own.length > 0) continue;
      const longest = stretches.reduce((a, b) => (b.length > a.length ? b : a));
      const half = Math.floor(longest.length / 2);
      if (half >= LEAST_TAKEN_OVER) for (const item of longest.splice(-half)) own.push(item);
    }
  }
  return stretches.map(walk);
}
