const COMMENTS = new Set(['comment', 'line_comment', 'block_comment', 'html_comment']);

/** A file's text, and where its lines start. */
export class Source {
  readonly #lineStarts = [0];

  constructor(readonly text: string) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.#lineStarts.push(at + 1);
  }

  /** Counts from 1. */
  lineAt(offset: number): number {
    let [low, high] = [0, this.#lineStarts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#lineStarts[middle] ?? Infinity) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** A node of tree-sitter's, copied out of WebAssembly: quick to walk many times, and with nothing to free. */
export class SyntaxNode {
  /** Punctuation, keywords and comments included. */
  readonly children: SyntaxNode[] = [];

  constructor(
    readonly source: Source,
    readonly parent: SyntaxNode | undefined,
    readonly type: string,
    /** Its role in its parent, such as `condition`. */
    readonly field: string | undefined,
    /** False for punctuation and keywords, whose type is their text. */
    readonly named: boolean,
    readonly start: number,
    readonly end: number,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.source.lineAt(this.start);
  }

  get endLine(): number {
    return this.source.lineAt(Math.max(this.start, this.end - 1));
  }

  get isComment(): boolean {
    return COMMENTS.has(this.type);
  }

  /** Without comments, which may stand anywhere. */
  get namedChildren(): SyntaxNode[] {
    return this.children.filter((child) => child.named && !child.isComment);
  }

  child(field: string): SyntaxNode | undefined {
    return this.children.find((child) => child.field === field);
  }

  childrenOf(field: string): SyntaxNode[] {
    return this.children.filter((child) => child.field === field);
  }

  /** Itself and all below it, in the order of the text. */
  descendants(): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    const waiting: SyntaxNode[] = [this];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      found.push(node);
      for (let at = node.children.length - 1; at >= 0; at--) waiting.push(node.children[at] as SyntaxNode);
    }
    return found;
  }

  /** The nearest node above it that passes. */
  ancestor(test: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !test(node)) node = node.parent;
    return node;
  }
}
