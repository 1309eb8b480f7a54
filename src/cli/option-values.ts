import { InvalidArgumentError } from 'commander';

export function numberUpTo(max: number): (text: string) => number {
  return (text) => {
    if (text.trim() !== '' && Number(text) >= 0 && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a number from 0 to ${max}.`);
  };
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

/** `NAME` or `NAME@MODEL`. */
export function nameAndModel(text: string): { name: string; model?: string } {
  const [, name = text, model] = /^([^@]*)@(.+)$/.exec(text) ?? [];
  return { name, model };
}
