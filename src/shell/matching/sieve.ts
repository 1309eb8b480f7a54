import { isUtf16 } from '../../text/decode.ts';

/** False only if the file's text holds none of the needles. */
export type Sieve = (bytes: Uint8Array) => boolean;

const ASCII_RUNS = /[\t-~]+/g;
/** With a shorter needle, nearly every file would pass. */
const MIN_LENGTH = 3;

/**
 * Rules files out without decoding them, which is most of the time and memory of a search. A needle of n bytes
 * holds n - 1 pairs of neighbours, so a look at every (n - 1)th pair of a file cannot miss it.
 */
export function sieveFor(needles: readonly string[]): Sieve | undefined {
  // ASCII is the same bytes in UTF-8 and Latin-1.
  const runs = needles.map(longestAsciiRun);
  const length = runs.reduce((shortest, run) => Math.min(shortest, run.length), runs[0]?.length ?? 0);
  if (length < MIN_LENGTH) return undefined;

  const stride = length - 1;
  const places: { run: Uint8Array; offset: number }[][] = [[]];
  /** For each pair of bytes, its index in `places`. Most have 0. */
  const indexOfPair = new Uint16Array(1 << 16);
  for (const run of runs) {
    for (let offset = 0; offset < stride; offset++) {
      const index = (indexOfPair[pairAt(run, offset)] ||= places.push([]) - 1);
      places[index]?.push({ run, offset });
    }
  }

  return (bytes) => {
    for (let at = -1; (at = nextListed(bytes, at + stride, stride, indexOfPair)) !== -1;) {
      for (const { run, offset } of places[indexOfPair[pairAt(bytes, at)] ?? 0] ?? [])
        if (holdsAt(bytes, run, at - offset)) return true;
    }
    return isUtf16(bytes);
  };
}

/** The hot loop, apart so that it is compiled with everything in registers. */
function nextListed(bytes: Uint8Array, from: number, stride: number, listed: Uint16Array): number {
  for (let at = from, end = bytes.length - 1; at < end; at += stride)
    if (listed[pairAt(bytes, at)] !== 0) return at;
  return -1;
}

function longestAsciiRun(needle: string): Uint8Array {
  const [longest] = (needle.match(ASCII_RUNS) ?? []).toSorted((a, b) => b.length - a.length);
  return new TextEncoder().encode(longest);
}

function pairAt(bytes: Uint8Array, at: number): number {
  return ((bytes[at] ?? 0) << 8) | (bytes[at + 1] ?? 0);
}

function holdsAt(bytes: Uint8Array, run: Uint8Array, start: number): boolean {
  for (let at = 0; at < run.length; at++) if (bytes[start + at] !== run[at]) return false;
  return true;
}
