// Most of a Python file is arguments, comments and docstrings, of which an outline keeps only the callees.
// Those that are plain chains of names are read here, and the rest is cut. Anything else is left to the grammar.
import { type Expression, resultOf, SUPER } from '../expression.ts';
import { type Abridged, type CutCall, words } from './language.ts';

/** Each string can be read in one way only, so a match that fails never backtracks into the code after it. */
const STRINGS = ["'", '"'].flatMap((quote) => [
  String.raw`${quote}{3}[^${quote}\\]*(?:(?:\\[^]|${quote}(?!${quote}{2}))[^${quote}\\]*)*${quote}{3}`,
  String.raw`(?!${quote}{3})${quote}[^${quote}\\\n]*(?:\\[^][^${quote}\\\n]*)*${quote}`,
]);
const BINDER = String.raw`\b(?:(?:def|class|case)[ \t]+[\w.]+\(|for\b|lambda\b)|:=`;
const TOKEN = new RegExp(['[()]', '#.*', ...STRINGS, BINDER].join('|'), 'g');

/** Looks back from a parenthesis, at the names before it and at what comes before those. */
const BEFORE_PARENTHESIS = /(?<=(^|\S)(\s*)([\w.]*))/y;
const PLAIN_NAMES = /^(?!(?:None|True|False)\b)[A-Za-z_]\w*(?:\.\w+)*$/;
const KEYWORDS = words(
  'and assert await del elif else except if import in is not or raise return while with yield',
);
/** ASCII but for the dot and the backslash. After anything else, a name may be the tail of a longer callee. */
const BEFORE_CALLEE = /^[ -\-/-[\]-~]?$/;
const BEFORE_GROUP = /^[([{,:=+\-*/%<>&|^~@]$/;
/** An outline gives up on a longer chain. */
const MAX_LINKS = 4;

/** Not in a number, nor in `from.models import a`. */
const DOT_BETWEEN_NAMES = /\.(?=[a-z_])(?<=[a-z_]\d*\.)(?<!\bfrom\.)/gi;

interface Parentheses {
  open: number;
  /** Absent if they only group. */
  callee?: Expression;
  /** The calls in the chain up to this one. */
  links: number;
  /** Where the callee starts, if it starts a line. */
  lineStart?: number;
  /** They bind a name, or hold a call that only the grammar can read. */
  isKept: boolean;
  /** How many callees and cuts had been found when they opened. */
  callees: number;
  cuts: number;
}

interface Cut {
  start: number;
  end: number;
  /** What stands in its place, besides its line ends. */
  rest: string;
  /** The callees in it, as a range of all those found. */
  from: number;
  to: number;
}

/** `x = a.b(c(1), d)` becomes `x = a.b()` and a call of `c`. The grammar is shown `x = a_b()`. */
export function abridgePython(whole: string): Abridged {
  // A quarter of what is left would be indentation. Unless it has tabs already, this keeps its order.
  const text = whole.includes('\t') ? whole : whole.replaceAll('    ', '\t');
  const { cuts, callees } = new CutFinder(text);
  const calls: CutCall[] = [];
  let source = '';
  let at = 0;
  cuts.forEach(({ start, end, rest, from, to }) => {
    source += text.slice(at, start);
    for (let call = from; call < to; call++)
      calls.push({ offset: source.length, callee: callees[call] ?? '' });
    source += rest + lineEndsIn(text, start, end);
    at = end;
  });
  source += text.slice(at);
  return { source, shown: source.replace(DOT_BETWEEN_NAMES, '_'), calls };
}

function lineEndsIn(text: string, start: number, end: number): string {
  const cut = text.slice(start, end);
  return cut.includes('\n') ? cut.replace(/[^\n]+/g, '') : '';
}

class CutFinder {
  readonly cuts: Cut[] = [];
  readonly callees: Expression[] = [];
  readonly #stack: Parentheses[] = [];
  #closed: Parentheses | undefined;
  #closedAt = -1;

  constructor(private readonly text: string) {
    TOKEN.lastIndex = 0;
    for (let match; (match = TOKEN.exec(text));) this.#read(match[0], match.index);
  }

  #read(token: string, start: number): void {
    const end = start + token.length;
    if (token === '(') this.#open(start, false);
    else if (token === ')') this.#close(start);
    else if (token.startsWith('#')) this.#cut(start, end);
    else if (token.endsWith('(')) this.#open(end - 1, true);
    else if (!/^['"]/.test(token) || mayCallInFormatString(token)) this.#keep();
    else if (/^('''|""")/.test(token)) this.#cut(start + 3, end - 3);
  }

  #open(open: number, isKept: boolean): void {
    BEFORE_PARENTHESIS.lastIndex = open;
    const { 1: before = '', 2: gap = '', 3: names = '' } = BEFORE_PARENTHESIS.exec(this.text) ?? [];
    const start = open - names.length;
    const chain = this.#closedAt === start - 1 && names.startsWith('.') ? this.#closed : undefined;
    const isGroup = KEYWORDS.has(names) || (names === '' && BEFORE_GROUP.test(before));

    let callee: Expression | undefined;
    if (chain?.callee && chain.links < MAX_LINKS) {
      callee = (chain.callee === 'super' ? SUPER : resultOf(chain.callee)) + names;
    } else if (!isKept && !isGroup && PLAIN_NAMES.test(names) && BEFORE_CALLEE.test(before)) {
      callee = names;
    }
    if (callee !== undefined) this.callees.push(callee);
    this.#stack.push({
      open,
      callee,
      links: 1 + (chain?.links ?? 0),
      lineStart: this.#stack.length === 0 && gap.includes('\n') ? start : undefined,
      isKept: callee === undefined && !isGroup,
      callees: this.callees.length,
      cuts: this.cuts.length,
    });
  }

  #close(close: number): void {
    const closed = (this.#closed = this.#stack.pop());
    this.#closedAt = close;
    if (closed?.isKept) return this.#keep();
    if (closed?.callee === undefined) return;

    const { open, lineStart, callees, cuts } = closed;
    this.cuts.length = cuts;
    const isWholeLine = lineStart !== undefined && this.text.indexOf('\n', open) === close + 1;
    // A block may not be empty, so a line that is one call becomes a number.
    if (isWholeLine) this.#cut(lineStart, close + 1, callees - 1, '0');
    else if (close > open + 1) this.#cut(open + 1, close, callees);
  }

  #cut(start: number, end: number, from = this.callees.length, rest = ''): void {
    this.cuts.push({ start, end, rest, from, to: this.callees.length });
  }

  #keep(): void {
    const innermost = this.#stack.at(-1);
    if (innermost) innermost.isKept = true;
  }
}

function mayCallInFormatString(string: string): boolean {
  return string.includes('{') && string.includes('(');
}
