import { strFromU8 } from 'fflate';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** About the longest string that a JavaScript engine can hold. */
export const MAX_TEXT_BYTES = 500e6;

/** As in git, a NUL this early marks a file as binary. */
const SNIFFED_BYTES = 8000;

/** Decodes UTF-8, UTF-16 or Latin-1, without a byte-order mark. Binary data gives `undefined`. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const head = bytes.subarray(0, SNIFFED_BYTES);
  const wide = utf16Encoding(head);
  if (wide) {
    const text = new TextDecoder(wide).decode(bytes);
    return text.includes('\0') ? undefined : text;
  }
  if (head.includes(0)) return undefined;
  try {
    return utf8.decode(bytes);
  } catch {
    // Not TextDecoder: Node and browsers disagree on Latin-1's bytes 0x80 to 0x9f.
    return strFromU8(bytes, true);
  }
}

export function isUtf16(bytes: Uint8Array): boolean {
  return utf16Encoding(bytes.subarray(0, SNIFFED_BYTES)) !== undefined;
}

function utf16Encoding(head: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  if (head.length < 4 || head.length % 2 === 1 || (head[0] !== 0 && head[1] !== 0)) return undefined;
  if (isMostlyWideAscii(head, 0)) return 'utf-16le';
  if (isMostlyWideAscii(head, 1)) return 'utf-16be';
  return undefined;
}

/** Without a mark, UTF-16 shows itself as printable ASCII with a zero beside each character. */
function isMostlyWideAscii(head: Uint8Array, lowByte: 0 | 1): boolean {
  let ascii = 0;
  for (let at = 0; at < head.length; at += 2) {
    const low = head[at + lowByte] ?? 0;
    const printable = (low >= 0x20 && low < 0x7f) || (low >= 0x09 && low <= 0x0d);
    if (printable && head[at + 1 - lowByte] === 0) ascii++;
  }
  return ascii >= 0.9 * (head.length / 2);
}
