import { decodeText } from '../text/decode.ts';

/** Nobody writes a line of code this long. */
const MAX_LINE_BYTES = 1_000;
const SNIFFED_BYTES = 512;
const NEWLINE = 0x0a;

/** What a glance at a file's contents tells. */
export const SNIFFS = {
  isText: (bytes: Uint8Array) =>
    bytes.length > 0 && decodeText(bytes.subarray(0, SNIFFED_BYTES)) !== undefined,

  /** A bundle may start with a licence and end with a comment, and source may hold one long string. So three places are tried. */
  isMinified: (bytes: Uint8Array) =>
    [0.25, 0.5, 0.75].every((share) => {
      const start = Math.max(0, Math.floor(bytes.length * share) - MAX_LINE_BYTES / 2);
      return (
        bytes.length > MAX_LINE_BYTES && !bytes.subarray(start, start + MAX_LINE_BYTES).includes(NEWLINE)
      );
    }),
};
export type Sniff = keyof typeof SNIFFS;
