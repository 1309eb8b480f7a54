import type { Dialect } from '../files.ts';
import type { SyntaxNode } from '../syntax-node.ts';
import { flowBreaksIn, type FlowBreak } from './flow-breaks.ts';
import { isBareString, isFunction, isString } from './kinds.ts';

/** What the measures share about one file, worked out once. */
export class CodeFile {
  /** The named ones, in the order of the text. */
  readonly nodes: SyntaxNode[];
  readonly functions: SyntaxNode[];
  readonly flowBreaks: FlowBreak[];

  /** A string is one token. Comments and docstrings are none. */
  readonly #tokens: SyntaxNode[] = [];
  readonly #codeLines = new Set<number>();

  constructor(
    readonly path: string,
    readonly dialect: Dialect,
    readonly root: SyntaxNode,
  ) {
    const all = root.descendants();
    this.nodes = all.filter(({ named }) => named);
    // An abstract method has no body.
    this.functions = this.nodes.filter((node) => isFunction(node) && node.child('body'));
    this.flowBreaks = flowBreaksIn(root, dialect);

    let covered = 0;
    for (const node of all) {
      if (node.end <= covered || (node.children.length > 0 && !isString(node))) continue;
      covered = node.end;
      if (node.isComment || node.start === node.end || (dialect === 'python' && isBareString(node))) continue;
      this.#tokens.push(node);
      for (let line = node.line, last = node.endLine; line <= last; line++) this.#codeLines.add(line);
    }
  }

  get lines(): number {
    return this.#codeLines.size;
  }

  linesIn({ line, endLine }: SyntaxNode): number {
    let count = 0;
    for (let at = line; at <= endLine; at++) if (this.#codeLines.has(at)) count++;
    return count;
  }

  tokensIn({ start, end }: SyntaxNode): string[] {
    const tokens = this.#tokens;
    return tokens.slice(countBefore(tokens, start), countBefore(tokens, end)).map(({ text }) => text);
  }
}

/** How many of these nodes, which are in the order of the text, start before an offset. */
export function countBefore(nodes: readonly SyntaxNode[], offset: number): number {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((nodes[middle]?.start ?? Infinity) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
