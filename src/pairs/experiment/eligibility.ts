// A task that names a file or a function can be solved by one search, however messy the code around it.
import type { Outliner } from '../../graph/outliner.ts';
import { cluesIn } from '../../search/scout/clues.ts';
import { roleOf } from '../../search/scout/roles.ts';
import { isSourceFile } from '../../search/source-files.ts';
import { baseName } from '../../snapshot/paths.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';

/** Those of a repository's own code: not of its tests or examples. */
export interface Names {
  files: ReadonlySet<string>;
  functions: ReadonlySet<string>;
}

const FILE_NAME = /[\w@+.-]+\.[a-z]\w*/gi;
const IDENTIFIER = /[A-Za-z_$][\w$]*/g;
const COMPOUND = /[a-z\d][A-Z]|[a-z\d]_[a-z]/;

export async function namesIn(snapshots: readonly Snapshot[], outliner: Outliner): Promise<Names> {
  const files = new Set<string>();
  const functions = new Set<string>();
  for (const snapshot of snapshots) {
    for (const { path } of snapshot.files) {
      if (!isSourceFile(path) || !['core', 'other'].includes(roleOf(path))) continue;
      files.add(baseName(path));
      const { definitions } = await outliner.outline(path, snapshot.text(path) ?? '');
      for (const { kind, name } of definitions) {
        if (kind === 'function') functions.add(name.slice(name.lastIndexOf('.') + 1));
      }
    }
  }
  return { files, functions };
}

/** Why a task with this text cannot be used, if it cannot. */
export function whatItNames(issue: string, names: Names): string | undefined {
  const file = issue.match(FILE_NAME)?.find((word) => names.files.has(word));
  if (file !== undefined) return `It names the file ${file}.`;
  const name = wordsMeantAsCode(issue).find((word) => names.functions.has(word));
  return name && `It names the function ${name}.`;
}

/** "Get" and "render" are English too, unless they are called, quoted as code or part of a dotted name. */
function wordsMeantAsCode(issue: string): string[] {
  const { title, prose, code } = cluesIn(issue);
  const sentences = [title, ...prose].join('\n');
  const marked = sentences.match(/`[^`\n]+`|[\w$]+\(|(?<=[\w)\]][.#])[\w$]+/g) ?? [];
  const wordsIn = (text: string) => text.match(IDENTIFIER) ?? [];
  return [
    ...wordsIn(issue).filter((word) => COMPOUND.test(word)),
    ...marked.flatMap(wordsIn),
    ...code.flatMap((line) => line.match(/[\w$]+(?=\()/g) ?? []),
  ];
}
