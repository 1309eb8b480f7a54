import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

/** The first bytes of a text's SHA-256. */
export function digestOf(text: string, bytes: number): Uint8Array {
  return sha256(utf8ToBytes(text)).slice(0, bytes);
}
