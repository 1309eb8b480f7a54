import { InvalidArgumentError, Option, type Command } from 'commander';
import { needsModel, type Explorer } from '../explorers/explorer.ts';
import { configured, fieldsOf, keyInWords, withSetting, type Field } from '../explorers/fields.ts';
import { EXPLORERS } from '../explorers/index.ts';
import { script } from '../explorers/scripts/script.ts';
import type { Settings } from '../explorers/settings.ts';
import { groups } from '../text/groups.ts';
import { readText } from './files.ts';
import {
  commaList,
  isScriptPath,
  nameAndModel,
  numberBetween,
  someOf,
  wholeNumber,
} from './option-values.ts';

/** What commander read. A setting's flag is under that setting's key. */
type Flags = Readonly<Record<string, unknown>>;

/** Every explorer's settings. Those that have one key share a flag. A script is named as an explorer, and has none. */
const FLAGS = groups(
  EXPLORERS.flatMap((explorer) =>
    fieldsOf(explorer).flatMap((field) => (field.control === 'script' ? [] : { explorer, field })),
  ),
  ({ field }) => field.key,
);

const flagOf = (key: string) => `--${keyInWords(key).replaceAll(' ', '-')}`;

export function addSettingOptions(verb: Command): Command {
  for (const uses of FLAGS) {
    const [{ field }] = uses;
    const heading = `For ${uses.map(({ explorer }) => explorer.name).join(', ')}:`;
    verb.addOption(
      optionFor(
        field,
        uses.map((use) => use.field),
      ).helpGroup(heading),
    );
    if (uses.some((use) => use.field.schema.parse(undefined) === true))
      verb.addOption(
        new Option(flagOf(field.key).replace('--', '--no-'), 'Turns that off').helpGroup(heading),
      );
  }
  return verb;
}

/** A value passes if it may suit any of the fields. Each explorer then checks its own. */
function optionFor(field: Field, fields: Field[]): Option {
  const flag = flagOf(field.key);
  const help = field.description ?? field.title;
  const options = [...new Set(fields.flatMap((one) => ('options' in one ? one.options : [])))];
  switch (field.kind) {
    case 'boolean':
      return new Option(flag, help);
    case 'text':
      if (field.control === 'file') return new Option(`${flag} <file>`, help);
      return field.control === 'textarea'
        ? new Option(`${flag} <file>`, `A file that holds the ${field.title.toLowerCase()}`)
        : new Option(`${flag} <text>`, help);
    case 'number': {
      const ranges = fields.filter((one) => one.kind === 'number');
      const min = Math.min(...ranges.map(({ min = -Infinity }) => min));
      const max = Math.max(...ranges.map(({ max = Infinity }) => max));
      return new Option(`${flag} <n>`, help).argParser(
        (field.isWhole ? wholeNumber : numberBetween)(min, max),
      );
    }
    case 'list':
      return new Option(`${flag} <names>`, `${help}: some of ${options.join(',')}`).argParser(
        fields.length === 1 || field.meanings ? someOf(options) : commaList,
      );
    case 'choice':
      return new Option(
        `${flag} <name>`,
        `${help}: one of ${options.join(', ')}${field.group ? `, or a script's file` : ''}`,
      ).argParser((text) => {
        if (options.includes(choiceIn(field, text))) return text;
        throw new InvalidArgumentError(`Expected one of ${options.join(', ')}.`);
      });
  }
}

/** A cascade's stage may be a script's file, and may end in `@MODEL`. */
function choiceIn({ group }: Field, text: string): string {
  if (!group) return text;
  const { name } = nameAndModel(text);
  return isScriptPath(name) ? script.name : name;
}

export interface Chosen {
  explorer: Explorer;
  settings: Settings;
}

/** Gives each explorer the flags that it has a setting for, in place of its own values. A flag must suit one of them. */
export async function withFlags(chosen: Chosen[], flags: Flags): Promise<Chosen[]> {
  // A cascade's stages decide what its other settings are.
  const staged = chosen.map(({ explorer, settings }) => {
    for (const field of fieldsOf(explorer)) {
      const value = flags[field.key];
      if (!field.group || value === undefined) continue;
      const chosenValue = field.kind === 'choice' ? choiceIn(field, value as string) : value;
      settings = withSetting(explorer, settings, field, chosenValue);
    }
    return { explorer: configured(explorer, settings), settings: { ...settings } };
  });
  const allFields = staged.flatMap(({ explorer }) => fieldsOf(explorer));
  refuseUnused(
    flags,
    staged.map(({ explorer }) => explorer),
    allFields,
  );

  const texts = new Map<string, string>();
  for (const { explorer, settings } of staged) {
    const given = fieldsOf(explorer).filter(({ key }) => flags[key] !== undefined);
    for (const field of given.filter(({ group }) => !group)) {
      const { key } = field;
      // Read once, since it may be standard input.
      if ((field.control === 'textarea' || field.control === 'file') && !texts.has(key))
        texts.set(key, await readText(flags[key] as string, key));
      settings[key] =
        field.kind === 'list'
          ? ownItems(flags[key] as string[], field, allFields)
          : (texts.get(key) ?? flags[key]);
    }
    const { data: config, error } = explorer.config.safeParse(settings);
    for (const { path, message } of error?.issues ?? [])
      throw new Error(`${flagOf(String(path[0]))}: ${message}`);
    for (const { key, idle } of given) {
      const reason = config && idle?.(config);
      if (reason) throw new Error(`${flagOf(key)} does nothing ${reason}.`);
    }
  }
  return staged;
}

/** Without the items that are meant for another of the explorers. */
function ownItems(items: string[], field: Field, allFields: Field[]): string[] {
  const offers = (one: Field, item: string) =>
    one.key === field.key && 'options' in one && one.options.includes(item);
  return items.filter((item) => offers(field, item) || !allFields.some((other) => offers(other, item)));
}

/** A model's settings pass where no model is used, so that one command can loop over all explorers. */
function refuseUnused(flags: Flags, explorers: Explorer[], fields: Field[]): void {
  for (const uses of FLAGS) {
    const [{ field }] = uses;
    if (flags[field.key] === undefined || fields.some(({ key }) => key === field.key)) continue;
    const isModels = !field.group && uses.every(({ explorer }) => needsModel(explorer));
    if (isModels && !explorers.some(needsModel)) continue;
    const names = (some: readonly Explorer[]) => [...new Set(some.map(({ name }) => name))].join(', ');
    const owners = names(uses.map(({ explorer }) => explorer));
    throw new Error(
      `${flagOf(field.key)} does not apply to ${names(explorers)}. It is for --explorer ${owners}.`,
    );
  }
}
