import type { Label } from '../datasets/manifests.ts';
import { cluesIn } from '../search/scout/clues.ts';
import { languageNamed } from '../search/scout/languages.ts';
import { baseName, extensionOf } from '../snapshot/paths.ts';
import type { Task } from '../trace/task.ts';
import { counted } from './score.ts';

const LANGUAGE_NAMES: Partial<Record<string, string>> = {
  py: 'Python',
  js: 'JavaScript or TypeScript',
  cpp: 'C or C++',
  java: 'Java',
  kt: 'Kotlin',
  go: 'Go',
  rs: 'Rust',
  cs: 'C#',
  rb: 'Ruby',
  php: 'PHP',
};

export interface Slicing {
  name: string;
  /** The name of the slice that a task is in. */
  of: (task: Task, label: Label) => string;
}

/** Ways to divide tasks, to see on what kind an explorer fails. */
export const SLICINGS: readonly Slicing[] = [
  { name: 'Repository', of: ({ repo }) => repo },
  {
    name: 'Language',
    of(_, { gold_files }) {
      const language = languageNamed(extensionOf(counted(gold_files, {})[0] ?? ''));
      return LANGUAGE_NAMES[language] ?? (language ? `.${language} files` : 'Other');
    },
  },
  {
    name: 'Stack trace',
    of: ({ problem_statement }) =>
      cluesIn(problem_statement).frames.length > 0 ? 'Has a stack trace' : 'Has no stack trace',
  },
  {
    name: 'File named',
    of: ({ problem_statement }, { gold_files }) =>
      gold_files.some((path) => isNamedIn(problem_statement, path))
        ? 'Names a changed file'
        : 'Names no changed file',
  },
  {
    name: 'Size of the fix',
    of: (_, { gold_files }) => ['1 file', '2 files'][counted(gold_files, {}).length - 1] ?? '3 files or more',
  },
];

/** By its name, or as a module such as `django.db.models.query`. */
function isNamedIn(issue: string, path: string): boolean {
  const module = path.replace(/\.py$/, '').split('/').slice(-3).join('.');
  const words = new Set(issue.split(/[^\w.+-]+/).map((word) => word.replace(/\.+$/, '')));
  return words.has(baseName(path)) || (path.endsWith('.py') && path.includes('/') && issue.includes(module));
}
