import type { Node } from 'web-tree-sitter';
import { type Expression, EXTERNAL, headOf, MODULE, SCOPE, UNKNOWN } from '../expression.ts';
import type { Language } from '../languages/language.ts';
import {
  emptyOutline,
  EXPORTED,
  isTypeBody,
  newScope,
  type Outline,
  type Scope,
  type ScopeKind,
} from '../outline.ts';
import { compact } from './compact.ts';

const DOTTED_NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*$/u;
/** Every call in a chain reads the chain before it, which is quadratic without a limit. */
const MAX_EXPRESSION_DEPTH = 10;
/** Each level lengthens the ids of all those within it. */
const MAX_SCOPE_DEPTH = 100;

/** Followed by the id of a node whose scope has no index yet. */
const LATER_SCOPE = '<node>';

interface PlacedScope {
  readonly index: number;
  readonly scope: Scope;
}

export interface OpenScope extends PlacedScope {
  readonly nodeId: number;
  /** The offset at which it closes. */
  readonly end: number;
  /** What the names of the definitions in it start with. */
  readonly prefix: string;
}

/** Collects an outline while a query's matches are handled in source order. */
export class OutlineBuilder {
  readonly #outline = emptyOutline();
  readonly #moduleIndexes = new Map<string, number>();
  readonly #scopesByNode = new Map<number, number>();
  readonly #enclosing: OpenScope[] = [];
  readonly #file: OpenScope;
  #current: OpenScope;

  readonly #source: string;
  readonly #language: Language;
  readonly #startOf: (node: Node) => Node;

  /** `startOf` gives a definition's first decoration, or else the definition. */
  constructor(source: string, language: Language, startOf: (node: Node) => Node) {
    this.#source = source;
    this.#language = language;
    this.#startOf = startOf;
    const scope = newScope('file', -1);
    this.#outline.scopes = [scope];
    this.#current = this.#file = { index: 0, scope, nodeId: 0, end: source.length + 1, prefix: '' };
  }

  get current(): OpenScope {
    return this.#current;
  }

  /** The scope around the current one. */
  get outer(): OpenScope {
    return this.#enclosing.at(-1) ?? this.#file;
  }

  text(node: Node): string {
    return this.#source.slice(node.startIndex, node.endIndex);
  }

  expression(node: Node | null | undefined, depth = 0): Expression {
    if (!node || depth > MAX_EXPRESSION_DEPTH) return UNKNOWN;
    const text = this.text(node);
    // Most expressions are plain names, and reading their text spares a call into WebAssembly per child.
    if (DOTTED_NAME.test(text)) {
      if (this.#language.dottedName) return this.#language.dottedName(text, this);
      const head = headOf(text);
      const meaning = this.#language.keywords?.get(head);
      return meaning === undefined ? text : meaning + text.slice(head.length);
    }
    const form = this.#language.forms[node.type];
    return form ? form(node, (child) => this.expression(child, depth + 1), this) : UNKNOWN;
  }

  /** The expression for a module, which the language's resolver finds when the snapshot is linked. */
  module(specifier: string): Expression {
    const index = this.#moduleIndexes.get(specifier) ?? this.#outline.modules.push(specifier) - 1;
    this.#moduleIndexes.set(specifier, index);
    return `${MODULE}${index}`;
  }

  /** Closes the scopes that end before an offset. */
  moveTo(offset: number): void {
    while (offset >= this.#current.end) this.#close();
  }

  isOpen(node: Node): boolean {
    return this.#current.nodeId === node.id;
  }

  /** Makes `node` the current scope, without binding its name. Returns the expression for it. */
  open(
    node: Node,
    kind: ScopeKind,
    options: { name?: string; subject?: string; end?: number } = {},
  ): Expression {
    if (this.#enclosing.length >= MAX_SCOPE_DEPTH) throw new Error('It is nested too deeply.');
    const { name, subject, end = node.endIndex } = options;
    const parent = this.#current;
    const scope = newScope(kind, parent.index, subject);
    if (name && (kind === 'class' || kind === 'function')) {
      const start = this.#startOf(node).startPosition.row + 1;
      const definition = { name: parent.prefix + name, kind, start, end: this.#lastLine(node, end) };
      scope.definition = this.#outline.definitions.push(definition) - 1;
    }
    const index = this.#outline.scopes.push(scope) - 1;
    const prefix = name ? `${parent.prefix}${name}.` : parent.prefix;
    this.#enclosing.push(parent);
    this.#current = { index, scope, nodeId: node.id, end, prefix };
    this.#scopesByNode.set(node.id, index);
    return `${SCOPE}${index}`;
  }

  /** The expression for the scope that a node opens, which it may do later. */
  scopeOf(node: Node): Expression {
    return `${LATER_SCOPE}${node.id}`;
  }

  /** Opens a scope, and binds its name in the scope around it. */
  define(node: Node, kind: ScopeKind, name: string): Expression {
    const value = this.open(node, kind, { name });
    this.bindAround(name, value);
    return value;
  }

  /** Opens a scope whose definitions are members of `owner`, and are named after it. */
  extend(node: Node, owner: Expression, name = owner.replace(/<\w+>\d*\.?|\.?\(\)/g, '')): void {
    this.open(node, 'extension', { name: name.slice(name.lastIndexOf('.') + 1), subject: owner });
  }

  /** As `extend`, for a statement that adds to a type and has no body. */
  extendInPlace(owner: Expression, fill: (extension: PlacedScope) => void): void {
    const scope = newScope('extension', this.#current.index, owner);
    fill({ index: this.#outline.scopes.push(scope) - 1, scope });
  }

  /** Opens a namespace that lasts until the next one, or the end of the file. */
  openPackage(node: Node, name: string): void {
    if (this.#current !== this.#file && this.#current.end === this.#source.length) this.#close();
    this.open(node, 'namespace', { subject: name, end: this.#source.length });
  }

  /** The value is read in the current scope, wherever the name is bound. */
  bind(name: string, value: Expression, target: PlacedScope = this.#current): void {
    const { index } = this.#current;
    (target.scope.bindings ??= []).push(target.index === index ? [name, value] : [name, value, index]);
  }

  /** Binds the name of the scope that has just been opened. */
  bindAround(name: string, value: Expression): void {
    (this.outer.scope.bindings ??= []).push([name, value]);
  }

  /** Gives one more value to a name, in the scope that has declared it. */
  reassign(name: string, value: Expression): void {
    const declares = ({ scope }: OpenScope) =>
      !isTypeBody(scope) && scope.bindings?.some(([bound]) => bound === name);
    this.bind(name, value, [...this.#enclosing, this.#current].findLast(declares) ?? this.#file);
  }

  /** Binds a member of the enclosing class. */
  bindField(name: string, value: Expression): void {
    const type = this.#enclosing.findLast(
      ({ scope }) => scope.kind === 'class' || scope.kind === 'extension',
    );
    if (type) this.bind(name, value, type);
  }

  export(name: string, value: Expression): void {
    this.bind(EXPORTED + name, value, this.#file);
  }

  add(
    list: 'calls' | 'bases' | 'imports' | 'wildcards',
    expression: Expression,
    target: PlacedScope = this.#current,
  ): void {
    if (list === 'calls' && (expression === UNKNOWN || expression.startsWith(EXTERNAL))) return;
    (target.scope[list] ??= []).push(expression);
  }

  finish(): Outline {
    return compact(this.#outline, (expression) => {
      if (!expression.startsWith(LATER_SCOPE)) return expression;
      const head = headOf(expression);
      const index = this.#scopesByNode.get(Number(head.slice(LATER_SCOPE.length)));
      return (index === undefined ? UNKNOWN : `${SCOPE}${index}`) + expression.slice(head.length);
    });
  }

  #close(): void {
    this.#current = this.#enclosing.pop() ?? this.#file;
  }

  #lastLine(node: Node, endOffset: number): number {
    const { row, column } = node.endPosition;
    const { trailingLine } = this.#language;
    let line = row + 1;
    if (!trailingLine) return column === 0 ? Math.max(row, node.startPosition.row + 1) : line;
    for (let end = endOffset; line > node.startPosition.row + 1; line--) {
      const newline = this.#source.lastIndexOf('\n', end - 1);
      if (!trailingLine.test(this.#source.slice(newline + 1, end))) break;
      end = newline;
    }
    return line;
  }
}
