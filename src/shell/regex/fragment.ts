/** Strings of which every match contains at least one. */
export type Needles = readonly string[];

/** Part of a pattern, translated for `RegExp`, with what is known about the text it matches. */
export interface Fragment {
  readonly source: string;
  /** The only text it can match, if there is just one. An assertion has ''. */
  readonly exact?: string;
  /** Otherwise, whatever is known to be in every match, with the likely rarest first. */
  readonly required?: readonly Needles[];
}

/** Each costs a pass over a file, and more would rule out little else. */
const MAX_REQUIRED = 3;

export function escapeLiteral(text: string): string {
  return text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&');
}

export function literal(text: string): Fragment {
  return { source: escapeLiteral(text), exact: text };
}

export function assertion(source: string): Fragment {
  return { source, exact: '' };
}

export function group(opening: string, body: Fragment): Fragment {
  return { ...body, source: `${opening}${body.source})` };
}

export function repeat(body: Fragment, min: number, max: number, lazy: boolean): Fragment {
  const source = `(?:${body.source}){${min},${max === Infinity ? '' : max}}${lazy ? '?' : ''}`;
  return { source, required: min > 0 ? requiredBy(body) : [] };
}

export function sequence(parts: readonly Fragment[]): Fragment {
  const source = parts.map((part) => part.source).join('');
  if (parts.every((part) => part.exact !== undefined)) {
    return { source, exact: parts.map((part) => part.exact).join('') };
  }
  const required: Needles[] = [];
  let run = '';
  for (const part of parts) {
    if (part.exact === undefined) required.push([run], ...requiredBy(part));
    run = part.exact === undefined ? '' : run + part.exact;
  }
  const known = [...required, [run]].filter((needles) => rarity(needles) > 0);
  return { source, required: known.sort((a, b) => rarity(b) - rarity(a)).slice(0, MAX_REQUIRED) };
}

export function alternation(branches: readonly Fragment[]): Fragment {
  const [first] = branches;
  if (!first) return { source: '(?!)' };
  if (branches.length === 1) return first;
  const needles = branches.map((branch) => requiredBy(branch)[0]);
  return {
    source: `(?:${branches.map((branch) => branch.source).join('|')})`,
    required: needles.every((list) => list !== undefined) ? [needles.flat()] : [],
  };
}

export function requiredBy({ exact, required = [] }: Fragment): readonly Needles[] {
  return exact ? [[exact]] : required;
}

/** A guess, for the commonest of them. Capitals and punctuation count twice. */
function rarity(needles: Needles): number {
  const rarityOf = (needle: string) => needle.length + needle.replace(/[a-z ]/g, '').length;
  return needles.reduce((least, needle) => Math.min(least, rarityOf(needle)), Infinity);
}
