import type { Snapshot } from '../../snapshot/snapshot.ts';

const PRIVATE_NAME = /(?<!\w)_\w+/g;

/**
 * Tells whether a name with a leading underscore is written in more than one file. Nothing is private in
 * Python: a test may patch `_helper`, and a configuration file may name it.
 */
export function sharedWordsOf(snapshot: Snapshot): (name: string) => boolean {
  let shared: Set<string> | undefined;
  return (name) => (shared ??= findShared(snapshot)).has(name);
}

function findShared(snapshot: Snapshot): Set<string> {
  const seen = new Set<string>();
  const shared = new Set<string>();
  for (const { path } of snapshot.files) {
    for (const name of new Set(snapshot.text(path)?.match(PRIVATE_NAME))) {
      (seen.has(name) ? shared : seen).add(name);
    }
  }
  return shared;
}
