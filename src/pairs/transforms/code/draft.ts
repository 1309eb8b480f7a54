import { nameOfFunction } from '../../cleanliness/complexity.ts';
import { isFunction, kind } from '../../cleanliness/kinds.ts';
import { dialectOf } from '../../files.ts';
import type { SyntaxNode } from '../../syntax-node.ts';
import { Bindings } from './bindings.ts';
import { Hazards } from './hazards.ts';
import { javascriptNames } from './javascript-names.ts';
import { Layout } from './layout.ts';
import { pythonNames } from './python-names.ts';
import { JavascriptWriter, PythonWriter, type Writer } from './writers.ts';

export interface Setting {
  path: string;
  seed: number;
  /** Whether another file has this name, which starts with an underscore. */
  isShared: (name: string) => boolean;
}

const isBody = kind('statement_block block');

/** A file as it stands between two passes, and what the transforms need to know about it. */
export class Draft {
  readonly text: string;
  /** The named ones, in the order of the text. */
  readonly nodes: SyntaxNode[];
  readonly isPython: boolean;
  readonly isTypescript: boolean;
  readonly layout: Layout;

  #bindings?: Bindings;
  #hazards?: Hazards;
  #writer?: Writer;
  #blocks?: SyntaxNode[];
  #words?: Set<string>;

  constructor(
    readonly root: SyntaxNode,
    readonly setting: Setting,
  ) {
    this.text = root.source.text;
    this.nodes = root.descendants().filter(({ named }) => named);
    this.isPython = dialectOf(setting.path) === 'python';
    this.isTypescript = /\.[cm]?tsx?$/i.test(setting.path);
    this.layout = new Layout(this.text, this.nodes);
  }

  get bindings(): Bindings {
    return (this.#bindings ??= new Bindings(this.nodes, this.isPython ? pythonNames : javascriptNames));
  }

  get hazards(): Hazards {
    return (this.#hazards ??= new Hazards(this));
  }

  get writer(): Writer {
    return (this.#writer ??= this.isPython ? new PythonWriter(this.layout) : new JavascriptWriter(this));
  }

  /** Those whose statements may be changed: in a function with no hazard, and one to a line. */
  get blocks(): SyntaxNode[] {
    return (this.#blocks ??= this.nodes.filter(
      (node) =>
        isBody(node) &&
        this.hazards.allow(node) &&
        node.namedChildren.every((statement) => this.layout.standsAlone(statement)),
    ));
  }

  /** Adds a number to the name if the file has it already, even in a string or a comment. */
  freshName(wanted: string): string {
    const words = (this.#words ??= new Set(this.text.match(/[\w$]+/g)));
    let name = wanted;
    for (let count = 2; words.has(name); count++) name = `${wanted}${count}`;
    words.add(name);
    return name;
  }

  /**
   * A seeded number from 0 up to 1. It goes by what the node says and not by where it is, so that a site keeps
   * its luck from pass to pass, and a higher dose only adds sites.
   */
  draw(node: SyntaxNode, purpose: string): number {
    const owner = node.ancestor(isFunction);
    const firstLine = this.text.slice(node.start, this.layout.lineEnd(node.start));
    const { seed, path } = this.setting;
    return fractionOf([seed, path, purpose, owner ? nameOfFunction(owner) : '', firstLine].join('\n'));
  }
}

/** A multiplicative hash, stirred at each step so that every character reaches every bit. */
function fractionOf(key: string): number {
  let hash = 1;
  for (let at = 0; at < key.length + 2; at++) {
    hash = Math.imul(hash ^ (key.charCodeAt(at) || 0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return (hash >>> 0) / 2 ** 32;
}
