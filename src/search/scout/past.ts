import { group } from 'd3-array';
import type { History, PastCommit } from '../../snapshot/history.ts';
import { baseName } from '../../snapshot/paths.ts';
import { termsIn } from '../tokens.ts';
import { stemOf } from './word-forms.ts';

const FIX = /\b(fix(e[sd])?|bug|crash|regression|clos(es|ed)|resolve[sd]?)\b/i;

/** A folder that is being edited, or a dataset's next task, has most of the same commits. */
const stemsByCommit = new WeakMap<PastCommit, string[]>();

export interface Change {
  /** How many commits came after it. */
  age: number;
  subject: string;
  isFix: boolean;
  /** Those that the snapshot still has. */
  files: number[];
  /** How many terms its message has. */
  length: number;
}

/** A snapshot's history, indexed. A change goes by its place in `changes`, where 0 is the newest. */
export class Past {
  readonly changes: Change[] = [];
  /** By stem, the changes whose messages have it. */
  readonly byStem = new Map<string, number[]>();
  /** By file, the changes to it, newest first. */
  readonly byFile = new Map<number, number[]>();

  constructor(history: History, files: ReadonlyMap<string, number>) {
    const byName = group(files.keys(), baseName);
    // A file that has moved is known by its name, if no other has that.
    function fileAt(path: string): number | undefined {
      const file = files.get(path);
      const namesakes = file === undefined ? byName.get(baseName(path)) : undefined;
      return namesakes?.length === 1 ? files.get(namesakes[0] ?? '') : file;
    }
    const stems = new Map<string, string[]>();
    for (const [at, commit] of history.entries()) {
      const { message, paths } = commit;
      const own = stemsByCommit.get(commit) ?? stemsIn(message, stems);
      stemsByCommit.set(commit, own);
      const [subject = ''] = message.split('\n');
      const change = {
        age: at,
        subject,
        isFix: FIX.test(message),
        length: own.length,
        files: [...new Set(paths.flatMap((path) => fileAt(path) ?? []))],
      };
      this.changes.push(change);
      for (const stem of own) if (!this.byStem.get(stem)?.push(at)) this.byStem.set(stem, [at]);
      for (const file of change.files) if (!this.byFile.get(file)?.push(at)) this.byFile.set(file, [at]);
    }
  }
}

/** Each once. `known` holds those of the words that have been met. */
function stemsIn(message: string, known: Map<string, string[]>): string[] {
  const all = new Set<string>();
  for (const word of message.split(/\s+/)) {
    let stems = known.get(word);
    if (!stems) known.set(word, (stems = termsIn(word).map(stemOf)));
    for (const stem of stems) all.add(stem);
  }
  return [...all];
}
