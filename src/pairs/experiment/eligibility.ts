// A task that names a file or a function can be solved by one search, however messy the code around it.
import type { Outliner } from '../../graph/outliner.ts';
import { cluesIn } from '../../search/scout/clues.ts';
import { roleOf } from '../../search/scout/roles.ts';
import { isSourceFile } from '../../search/source-files.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';

/** Those of a repository's own code: not of its tests or examples. */
export interface Names {
  paths: readonly string[];
  functions: ReadonlySet<string>;
}

const PATH = /(?<![\w@+./-])[\w@+./-]+\.[a-z]\w*/gi;
const IDENTIFIER = /[A-Za-z_$][\w$]*/g;
const COMPOUND = /[a-z\d][A-Z]|[a-z\d]_[a-z]/;

/** These look like the repository's functions, and are the language's, a command's options, or a file's ending. */
const NOT_ITS_OWN =
  /\b(console|Object|JSON|Array|Math|Promise|System\.out)\.\w+|(?<![\w-])--[\w-]+|\.([cm]?[jt]sx?|json|py|java)\b(?!\()/g;
const DEFINED_IN_THE_ISSUE = /(?<=\b(?:function|def) )[\w$]+(?= ?\()/g;

export async function namesIn(snapshots: readonly Snapshot[], outliner: Outliner): Promise<Names> {
  const paths = new Set<string>();
  const functions = new Set<string>();
  for (const snapshot of snapshots) {
    for (const { path } of snapshot.files) {
      if (!isSourceFile(path) || !['core', 'other'].includes(roleOf(path))) continue;
      paths.add(path);
      const { definitions } = await outliner.outline(path, snapshot.text(path) ?? '');
      for (const { kind, name } of definitions) {
        if (kind === 'function') functions.add(name.slice(name.lastIndexOf('.') + 1));
      }
    }
  }
  return { paths: [...paths], functions };
}

/** Why a task with this text cannot be used, if it cannot. */
export function whatItNames(issue: string, names: Names): string | undefined {
  for (const written of new Set(issue.replaceAll('\\', '/').match(PATH))) {
    const file = names.paths.find((path) => endAlike(path, written.replace(/^(\.*\/)+/, '')));
    if (file !== undefined) return `It names the file ${file}.`;
  }
  const own = new Set(issue.match(DEFINED_IN_THE_ISSUE));
  const words = wordsMeantAsCode(issue.replace(NOT_ITS_OWN, ''));
  const name = words.find((word) => names.functions.has(word) && !own.has(word));
  return name && `It names the function ${name}.`;
}

/** `lib/index.js` is named by `index.js` and by `node_modules/a/lib/index.js`, and not by the reporter's own `src/index.js`. */
function endAlike(path: string, written: string): boolean {
  return path === written || path.endsWith(`/${written}`) || written.endsWith(`/${path}`);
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
