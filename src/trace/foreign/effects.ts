import type { EventOf } from '../events.ts';
import { filesNamedIn, pathInRepository } from './paths.ts';

/** What a call of some other agent's tool did to files, as far as its name and arguments show. */
export interface Effects {
  read: string[];
  edited: string[];
  /** Written whole, which may have made them. */
  written: string[];
}

const PATH_KEYS = ['file_path', 'filePath', 'path', 'absolute_path', 'target_file', 'file'];
const COMMAND_KEYS = ['command', 'cmd', 'keystrokes', 'raw_action'];

/** By the words in a tool's name, or in the `command` of an editor that does all three. */
const VERBS: [RegExp, keyof Effects][] = [
  [/view|read|open/i, 'read'],
  [/create|write/i, 'written'],
  [/edit|replace|insert|patch/i, 'edited'],
];

/** By the start of a shell command. */
const COMMANDS: [RegExp, keyof Effects][] = [
  [/^(sed|perl)\s+(-\w+\s+)*-\w*i/, 'edited'],
  [/^(cat|head|tail|nl|sed|less|open)\s/, 'read'],
];

/** With the delimiter, the rest of the command's line, and the text. */
export const HERE_DOCUMENT = /<<-?\s*['"]?(\w+)['"]?(.*)\n([^]*?)^\1$/gm;

export type CallInput = EventOf<'tool'>['input'];

export function effectsOf(tool: string, input: CallInput, repo: string): Effects {
  const effects: Effects = { read: [], edited: [], written: [] };
  const add = (effect: keyof Effects | undefined, path = '') => {
    const file = pathInRepository(path, repo);
    if (effect && file) effects[effect].push(file);
  };
  const verbOf = (words: string) => VERBS.find(([pattern]) => pattern.test(words))?.[1];
  const [path] = PATH_KEYS.flatMap((key) => textIn(input[key]) ?? []);
  const [command = ''] = COMMAND_KEYS.flatMap((key) => textIn(input[key]) ?? []);

  if (path !== undefined) add(verbOf(command) ?? verbOf(tool), path);
  for (const text of Object.values(input).flatMap((value) => textIn(value) ?? []))
    for (const [, file] of text.matchAll(/^\*\*\* Update File: (.+)$/gm)) add('edited', file?.trim());

  // What follows `<<` is a file's text, not a command.
  const script = command.replace(HERE_DOCUMENT, '$2');
  for (const part of script.replace(/'[^']*\s[^']*'|'s\W[^']*'|"s\W[^"]*"/g, '').split(/&&|[;|\n]/)) {
    const [run = '', target] = part.trim().split(/(?<![\d&])>+/);
    const [, verb, file] = /^str_replace_editor\s+(\w+)\s+(\S+)/.exec(run) ?? [];
    if (verb) add(verbOf(verb), file);
    const effect = COMMANDS.find(([pattern]) => pattern.test(run))?.[1];
    if (effect) effects[effect].push(...filesNamedIn(run, repo));
    if (target) effects.written.push(...filesNamedIn(target, repo));
  }
  return effects;
}

/** Some agents give a command as `["bash", "-lc", SCRIPT]`. */
export function textIn(value: unknown): string | undefined {
  const text: unknown = Array.isArray(value) ? value.at(-1) : value;
  return typeof text === 'string' ? text : undefined;
}
