import crc32 from 'crc-32';
import { strFromU8, strToU8, unzipSync, type UnzipFileInfo } from 'fflate';
import { decodeText } from '../text/decode.ts';
import { messageOf } from '../text/errors.ts';
import { SizeLimit } from './limits.ts';
import { isHidden, relativePath } from './paths.ts';
import { checksumsIn } from './zip-checksums.ts';

export function isZip(head: Uint8Array): boolean {
  return head[0] === 0x50 && head[1] === 0x4b && (head[2] === 3 || head[2] === 5);
}

export function readZip(zip: Uint8Array): Map<string, Uint8Array> {
  // The directory is read first, so that a zip bomb is refused before anything is inflated.
  const entries = orDamaged(() => directoryOf(zip));
  const limit = new SizeLimit();
  for (const { name, size } of entries) if (pathOf(name)) limit.admit(size);

  const checksums = new Map(entries.map(({ name, checksum }) => [name, checksum]));
  const files = orDamaged(() => unzipSync(zip, { filter: ({ name }) => pathOf(name) !== undefined }));
  const contents = new Map<string, Uint8Array>();
  for (const [name, bytes] of Object.entries(files)) {
    const path = pathOf(name);
    if (!path) continue;
    if (crc32.buf(bytes) !== checksums.get(name))
      throw new Error(`The zip is damaged or encrypted: ${path} does not match its checksum.`);
    contents.set(path, bytes);
  }
  return contents;
}

/** The comment, if it is a commit's id. It ends the file, after two bytes of length; fflate does not read it. */
export function commitComment(zip: Uint8Array): string | undefined {
  return /\x28\0([\da-f]{40})$/.exec(strFromU8(zip.subarray(-42), true))?.[1];
}

function directoryOf(zip: Uint8Array) {
  const listed: UnzipFileInfo[] = [];
  unzipSync(zip, {
    filter(entry) {
      listed.push(entry);
      return false;
    },
  });
  const checksums = checksumsIn(zip);
  return listed.map(({ name, originalSize }, at) => ({ name, size: originalSize, checksum: checksums[at] }));
}

function orDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw new Error(`The zip is damaged, cut short or encrypted (${messageOf(cause)}).`, { cause });
  }
}

function pathOf(name: string): string | undefined {
  if (/[\\/]$/.test(name)) return undefined;
  const path = relativePath(asUtf8(name));
  return path && !isHidden(path) ? path : undefined;
}

/** Finder and Info-ZIP write UTF-8 names without setting the flag that says so; fflate then reads Latin-1. */
function asUtf8(name: string): string {
  const mayBeMisread = /[\x80-\xff]/.test(name) && !/[\u0100-\uffff]/.test(name);
  return mayBeMisread ? (decodeText(strToU8(name, true)) ?? name) : name;
}
