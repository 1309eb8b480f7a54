import { InvalidArgumentError, Option } from 'commander';
import { defaultSettings, transformsTowards, TRANSFORMS } from '../pairs/transforms/settings.ts';
import type { Direction } from '../pairs/transforms/transform.ts';
import type { SideSettings } from '../trace/spec.ts';

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number${rangeInWords(min, max)}.`);
  };
}

export function numberBetween(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (text.trim() !== '' && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a number${rangeInWords(min, max)}.`);
  };
}

function rangeInWords(min: number, max: number): string {
  const isLimit = (end: number) => Math.abs(end) < Number.MAX_SAFE_INTEGER;
  if (!isLimit(max)) return isLimit(min) ? ` of ${min} or more` : '';
  return isLimit(min) ? ` from ${min} to ${max}` : ` of ${max} or less`;
}

export function commaList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

/** Gives them in the order of `known`. */
export function someOf<Name extends string>(known: readonly Name[]): (text: string) => Name[] {
  return (text) => {
    const names = new Set(commaList(text));
    const chosen = known.filter((name) => names.has(name));
    if (chosen.length === names.size) return chosen;
    throw new InvalidArgumentError(`Expected some of ${known.join(',')}.`);
  };
}

export function isScriptPath(text: string): boolean {
  return /\.m?[jt]s$/i.test(text) && !text.includes('#');
}

/** `NAME` or `NAME@MODEL`. A script's path may have an `@` of its own. */
export function nameAndModel(text: string): { name: string; model?: string } {
  const [, path, modelOfScript] = /^(.+?\.m?[jt]s)(?:@(.+))?$/i.exec(text) ?? [];
  if (path && isScriptPath(path)) return { name: path, model: modelOfScript };
  const [, name = text, model] = /^([^@]*)@(.+)$/.exec(text) ?? [];
  return { name, model };
}

export interface SideOptions {
  direction: Direction;
  seed: number;
  dose?: SideSettings['doses'];
}

export function doseOption(): Option {
  const usual = TRANSFORMS.map(({ name, dose }) => `${name}=${dose}`).join(', ');
  return new Option(
    '--dose <name=share>',
    `the share of a transform's sites to change; 0 is off (${usual})`,
  ).argParser((text, earlier: SideOptions['dose']) => ({
    ...earlier,
    ...Object.fromEntries(commaList(text).map(parseDose)),
  }));
}

function parseDose(text: string): [string, number] {
  const [, name, share] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (name === undefined || share === undefined) throw new InvalidArgumentError('Expected NAME=SHARE.');
  return [name.trim(), numberBetween(0, 1)(share)];
}

export function settingsFrom({ direction, seed, dose = {} }: SideOptions): SideSettings {
  const names = transformsTowards(direction).map(({ name }) => name);
  const unknown = Object.keys(dose).find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new Error(`There is no ${direction} transform "${unknown}". Choose from ${names.join(', ')}.`);
  return { direction, seed, doses: { ...defaultSettings(direction).doses, ...dose } };
}
