import { encode } from 'uqr';

/** What the largest code holds at the lowest error correction. */
const MAX_BYTES = 2953;
/** The margin, in modules, that the standard asks for. */
const QUIET_ZONE = 4;

/** The dark modules as an SVG path in a square of `size`, or nothing if no code can hold the text. */
export function drawQrCode(text: string): { size: number; path: string } | undefined {
  if (new TextEncoder().encode(text).length > MAX_BYTES) return undefined;
  // A screen is never torn or dirty, so larger modules are worth more than error correction.
  const { size, data } = encode(text, { ecc: 'L', boostEcc: true, border: QUIET_ZONE });
  const squares = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])));
  return { size, path: squares.join('') };
}
