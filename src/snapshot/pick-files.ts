// The one rule that picks the files of a user's code: what `git add --all` would commit, and the same in each
// submodule. It reads git's files itself, so that a tab, a zip and a machine without git all agree.
import ignore, { type Ignore } from 'ignore';
import { decodeText } from '../text/decode.ts';
import { trackedPaths } from './git-index.ts';
import { SizeLimit } from './limits.ts';
import { baseName, foldersOf, isHidden } from './paths.ts';

/** Folders on a disk, in an archive or in a browser's list. A folder's path ends in a slash; the top's is empty. */
export interface FolderTree {
  /** The names in a folder, with a slash after each folder's. `undefined` if it cannot be read. */
  list(folder: string): Promise<readonly string[] | undefined>;
  /** Asked only for files that `isRuleFile` accepts. `undefined` if there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
}

export interface PickedFiles {
  /** From each file's path in the snapshot to its path in the tree. */
  files: Map<string, string>;
  /** A folder that is left out whole is named once, with its slash. */
  ignored: string[];
  unreadableFolders: string[];
}

interface PickOptions {
  /** The folder to pick from. The rules of the folders around it count too. */
  from?: string;
  /** Patterns that hold everywhere, as those in a user's own `~/.config/git/ignore` do. */
  globalPatterns?: string;
}

/** What is known in one folder. */
interface IgnoreScope {
  /** Each file of patterns, with the folder that it is for. A later one overrules an earlier one. */
  rules: readonly { folder: string; patterns: Ignore }[];
  ignoresCase: boolean;
  /** Inside an ignored folder, only what git tracks is kept. */
  isIgnored: boolean;
}

export function pickFiles(tree: FolderTree, { from = '', globalPatterns = '' }: PickOptions = {}) {
  return new Picker(tree, from, globalPatterns).pick();
}

class Picker {
  readonly #picked: PickedFiles = { files: new Map(), ignored: [], unreadableFolders: [] };
  /** Files, submodules and the folders around them, each with no final slash. */
  readonly #tracked = new Set<string>();
  readonly #limit = new SizeLimit();

  constructor(
    private readonly tree: FolderTree,
    private readonly from: string,
    private readonly globalPatterns: string,
  ) {}

  async pick(): Promise<PickedFiles> {
    const empty: IgnoreScope = { rules: [], ignoresCase: false, isIgnored: false };
    const top = withPatterns(empty, '', this.globalPatterns);
    let [scope, around] = [top, ''];
    for (const folder of foldersOf(this.from).map((path) => `${path}/`)) {
      scope = enter(await this.#withRulesOf(around, scope), folder);
      // Whoever names a folder that a checkout ignores means it as a project of its own.
      if (scope.isIgnored && !this.#isTracked(folder))
        scope = withPatterns(empty, folder, this.globalPatterns);
      around = folder;
    }
    await this.#visit(this.from, '', scope);
    return this.#picked;
  }

  async #visit(folder: string, shownAs: string, outer: IgnoreScope): Promise<void> {
    const listed = await this.tree.list(folder);
    if (!listed) return void this.#picked.unreadableFolders.push(shownAs);
    const names = new Set(listed.toSorted());
    const hasRules = ['.gitignore', '.git', '.git/'].some((name) => names.has(name));
    const scope = hasRules ? await this.#withRulesOf(folder, outer) : outer;

    for (const name of names) {
      const path = folder + name;
      // A Mac writes `ü` as `u` and two dots, which no keyboard types.
      const shown = shownAs + (names.has(name.normalize()) ? name : name.normalize());
      const isTracked = this.#isTracked(path);
      if (isHidden(name) || (isAppleDouble(name) && !isTracked)) continue;
      if (!isTracked && isIgnored(scope, path)) this.#picked.ignored.push(shown);
      else if (name.endsWith('/')) await this.#visit(path, shown, enter(scope, path));
      else {
        this.#limit.admit({ path: shown });
        this.#picked.files.set(shown, path);
      }
    }
  }

  async #withRulesOf(folder: string, outer: IgnoreScope): Promise<IgnoreScope> {
    // In a submodule or a second worktree, `.git` is a file that says where the folder is.
    const pointer = /^gitdir: (.*)/.exec(await this.#text(`${folder}.git`))?.[1] ?? '.git';
    const gitFolder = `${/^(\/|\w:)/.test(pointer) ? '' : folder}${pointer}/`;
    const sharedFolder = gitFolder.replace(/worktrees\/[^/]+\/$/, '');

    const index = await this.tree.read(`${gitFolder}index`);
    for (const path of index ? trackedPaths(index) : []) {
      let part = (folder + path).normalize();
      // A folder that is already there has all of its own folders there too.
      while (part !== '' && !this.#tracked.has(part)) {
        this.#tracked.add(part);
        part = part.slice(0, Math.max(0, part.lastIndexOf('/')));
      }
    }
    const ignoresCase = /^\s*ignorecase\s*=\s*true/im.test(await this.#text(`${sharedFolder}config`));
    const patterns = [
      await this.#text(`${sharedFolder}info/exclude`),
      await this.#text(`${folder}.gitignore`),
    ];
    return withPatterns(
      { ...outer, ignoresCase: ignoresCase || outer.ignoresCase },
      folder,
      patterns.join('\n'),
    );
  }

  #isTracked(path: string): boolean {
    return this.#tracked.has((path.endsWith('/') ? path.slice(0, -1) : path).normalize());
  }

  async #text(path: string): Promise<string> {
    const bytes = await this.tree.read(path);
    return (bytes && decodeText(bytes)) ?? '';
  }
}

/** macOS keeps a file's attributes beside it, as `._name`, in a tarball or on a foreign disk. */
export function isAppleDouble(path: string): boolean {
  return baseName(path).startsWith('._');
}

function withPatterns(scope: IgnoreScope, folder: string, text: string): IgnoreScope {
  if (text.trim() === '') return scope;
  return { ...scope, rules: [...scope.rules, { folder, patterns: parse(scope, [text.normalize()]) }] };
}

function parse({ ignoresCase }: IgnoreScope, sources: (string | Ignore)[]): Ignore {
  const patterns = ignore({ ignorecase: ignoresCase, allowRelativePaths: true });
  for (const source of sources) patterns.add(source);
  return patterns;
}

/** The nearest file of patterns with an opinion decides. */
function isIgnored(scope: IgnoreScope, path: string): boolean {
  if (scope.isIgnored) return true;
  for (const { folder, patterns } of scope.rules.toReversed()) {
    const { ignored, unignored } = patterns.test(path.slice(folder.length).normalize());
    if (ignored || unignored) return ignored;
  }
  return false;
}

function enter(scope: IgnoreScope, path: string): IgnoreScope {
  if (isIgnored(scope, path)) return { ...scope, isIgnored: true };
  // A file of patterns that was overruled on this folder would go on ignoring everything in it.
  const rules = scope.rules.map(({ folder, patterns }) => {
    const inside = path.slice(folder.length).normalize();
    const exception = `!/${inside.replace(/[\\*?[]/g, '\\$&')}`;
    return { folder, patterns: patterns.ignores(inside) ? parse(scope, [patterns, exception]) : patterns };
  });
  return { ...scope, rules };
}

/** A flat list of paths as a tree. */
export function treeOf(paths: Iterable<string>, read: FolderTree['read']): FolderTree {
  const folders = new Map<string, string[]>([['', []]]);
  function add(path: string): void {
    const folder = path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);
    if (!folders.has(folder)) {
      folders.set(folder, []);
      add(folder);
    }
    folders.get(folder)?.push(path.slice(folder.length));
  }
  for (const path of paths) add(path);
  return {
    list: (folder) => Promise.resolve(folders.get(folder)),
    read: (path) => read(withoutParentSteps(path)),
  };
}

/** `a/b/../c` is `a/c`. */
function withoutParentSteps(path: string): string {
  const shorter = path.replace(/(?<=^|\/)(?!\.\.\/)[^/]+\/\.\.\//, '');
  return shorter === path ? path : withoutParentSteps(shorter);
}
