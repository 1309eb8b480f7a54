import { baseName } from '../../snapshot/paths.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { ROOT } from '../graph.ts';
import { ancestorsOf, directoryOf } from '../paths.ts';
import { type ModuleResolver, words } from './language.ts';

const PROJECT_FILES = words('pyproject.toml setup.py setup.cfg');
const SOURCE_DIRECTORIES = ['src', 'lib', 'python'];
/** The last outranks the others. */
const MODULE_FILES = ['.pyi', '/__init__.pyi', '.py', '/__init__.py'];
const PACKAGE_FILE = /(?:^|\/)__init__\.pyi?$/;

const within = (directory: string, name: string) => (directory === ROOT ? name : `${directory}/${name}`);

/**
 * Nothing in a snapshot says what `sys.path` will be. An absolute import is looked for in the directories
 * above the importer that are not packages, nearest first; then in the root of every project; and last
 * among the packages of each top-level directory.
 */
export function pythonModules(snapshot: Snapshot): ModuleResolver {
  const directories = new Set<string>();
  const packages = new Set<string>();
  const projects = new Set([ROOT]);
  for (const { path } of snapshot.files) {
    const name = baseName(path);
    if (!/\.pyi?$/.test(name) && !PROJECT_FILES.has(name)) continue;
    const directory = directoryOf(path);
    if (!directories.has(directory)) for (const above of ancestorsOf(path)) directories.add(above);
    if (name === '__init__.py') packages.add(directory);
    if (PROJECT_FILES.has(name)) projects.add(directory);
  }
  const isPackage = (directory: string) => packages.has(directory);
  const rootsIn = (directory: string) =>
    [directory, ...SOURCE_DIRECTORIES.map((name) => within(directory, name))].filter(
      (root) => root === ROOT || (directories.has(root) && !isPackage(root)),
    );
  const projectRoots = [...projects].flatMap(rootsIn);
  const topDirectories = [...directories].filter((at) => !at.includes('/') && !isPackage(at));
  const rootsByDirectory = new Map<string, string[]>();
  const modules = modulesByStem(snapshot, directories);

  function rootsFor(importer: string): string[] {
    const directory = directoryOf(importer);
    let roots = rootsByDirectory.get(directory);
    if (!roots) {
      const above = ancestorsOf(importer).filter((at) => !isPackage(at));
      // A folder of data or scripts inside a package is the least likely place to start from.
      const outside = above.filter((at) => !ancestorsOf(at).some(isPackage));
      roots = [...new Set([...outside.flatMap(rootsIn), ...projectRoots, ...above])];
      rootsByDirectory.set(directory, roots);
    }
    return roots;
  }

  const moduleIn = (directory: string, path: string) =>
    modules.get(path ? within(directory, path) : directory);

  return {
    resolve(specifier, importer) {
      const name = specifier.replace(/^\.+/, '');
      const path = name.split('.').filter(Boolean).join('/');
      const level = specifier.length - name.length;
      if (level > 0) {
        const start = ancestorsOf(importer)[level - 1];
        return start === undefined ? undefined : moduleIn(start, path);
      }
      let namespacePackage: string | undefined;
      for (const root of rootsFor(importer)) {
        const found = moduleIn(root, path);
        if (found === undefined || found === importer) continue;
        if (!directories.has(found)) return found;
        namespacePackage ??= found;
      }
      const [outermost = ''] = name.split('.');
      const root = topDirectories.find((directory) => isPackage(within(directory, outermost)));
      return namespacePackage ?? (root && moduleIn(root, path));
    },

    submodule(path, name) {
      if (directories.has(path)) return moduleIn(path, name);
      return PACKAGE_FILE.test(path) ? moduleIn(directoryOf(path), name) : undefined;
    },
  };
}

/** By path without its ending. A directory with no `__init__.py` is a namespace package. */
function modulesByStem(snapshot: Snapshot, directories: Iterable<string>): Map<string, string> {
  const modules = new Map<string, string>();
  for (const directory of directories) modules.set(directory, directory);
  for (const ending of MODULE_FILES) {
    for (const { path } of snapshot.files) {
      if (path.endsWith(ending)) modules.set(path.slice(0, -ending.length), path);
    }
  }
  if (snapshot.file('__init__.py')) modules.set(ROOT, '__init__.py');
  return modules;
}
