import fc from 'fast-check';

export const SEEDED = { seed: 1, numRuns: 200 };

/** Text made of a format's own pieces, which gets much further into its parser than random characters do. */
export const soupOf = (...pieces: string[]) =>
  fc.string({
    unit: fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...pieces) }, fc.string({ maxLength: 2 })),
    maxLength: 25,
    size: 'max',
  });

export const pathArbitrary = fc.stringMatching(/^([c-z][\w-]{0,5}\/){0,3}[a-z][\w-]{0,5}\.(py|js)$/);

/** A JSON value with one of its parts, at any depth, replaced or removed. */
export function damaged(value: unknown): fc.Arbitrary<unknown> {
  const places = (part: unknown): string[][] =>
    typeof part === 'object' && part !== null
      ? Object.entries(part).flatMap(([key, inner]) => [
          [key],
          ...places(inner).map((rest) => [key, ...rest]),
        ])
      : [];
  return fc
    .tuple(fc.constantFrom(...places(value)), fc.option(fc.jsonValue({ maxDepth: 1 }), { nil: undefined }))
    .map(([place, other]) => {
      const copy = structuredClone(value);
      place.slice(0, -1).reduce((part, key) => part[key], copy)[place.at(-1)] = other;
      return copy;
    });
}

/** A parser may refuse, with a sentence of its own. A TypeError or a library's error is a crash. */
export function readsOrRefuses(read: () => unknown): void {
  try {
    read();
  } catch (error) {
    if ((error as Error).constructor !== Error || !/^[^\n]+\.$/.test((error as Error).message)) throw error;
  }
}
