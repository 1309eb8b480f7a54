// How each language spells the few things that the transforms write. All code here is lifted: see `Layout`.
import { kind } from '../../cleanliness/kinds.ts';
import type { SyntaxNode } from '../../syntax-node.ts';
import type { Draft } from './draft.ts';
import { isOneLine, type Layout } from './layout.ts';

export interface Writer {
  /** A condition that never holds. */
  readonly never: string;
  readonly nothing: string;
  statement(code: string): string;
  constant(name: string, value: string): string;
  /** `if (condition)`, without its body. */
  head(condition: string): string;
  /** `otherwise` is the body of an `else`. */
  branch(head: string, body: string, otherwise?: string): string;
  /** Turns an `if` statement into the clause that continues another. */
  elseIf(statement: string): string;
  both(left: SyntaxNode, right: SyntaxNode): string;
  not(condition: SyntaxNode): string;
  /** A function of the module, for the code of the function `owner`. */
  helperName(owner: string): string;
  helper(name: string, parameters: string[], body: string): string;
}

const OPPOSITES = [
  ['===', '!=='],
  ['is', 'is not'],
  ['in', 'not in'],
];

const bindsLoosely = kind(`
  ternary_expression assignment_expression augmented_assignment_expression sequence_expression arrow_function
  yield_expression as_expression satisfies_expression conditional_expression lambda named_expression`);

export const isAtom = kind(`
  identifier member_expression subscript_expression call_expression parenthesized_expression attribute subscript
  call`);

function operand(node: SyntaxNode, layout: Layout): string {
  const isLoose = bindsLoosely(node) || /^(\|\||\?\?|or)$/.test(node.child('operator')?.type ?? '');
  return isLoose ? `(${layout.lift(node)})` : layout.lift(node);
}

/** Python's `!=` need not be the opposite of its `==`, so only some comparisons can be turned round. */
function turnedRound(node: SyntaxNode, layout: Layout, opposites: string[][]): string | undefined {
  const [operator, ...more] = [...node.childrenOf('operator'), ...node.childrenOf('operators')];
  const pair = operator && more.length === 0 && opposites.find((pair) => pair.includes(operator.type));
  const text = pair ? pair.find((type) => type !== operator.type) : undefined;
  return operator && text
    ? layout.lift(node, node, [{ start: operator.start, end: operator.end, text }])
    : undefined;
}

export class JavascriptWriter implements Writer {
  readonly never: string;
  readonly nothing = 'null';

  readonly #layout: Layout;
  readonly #semicolon: string;
  readonly #keyword: string;

  constructor({ layout, nodes, isTypescript }: Draft) {
    this.#layout = layout;
    // The compiler does not narrow types in code that it knows to be dead.
    this.never = isTypescript ? 'false as boolean' : 'false';
    const sample = nodes.find(({ type }) => type === 'expression_statement' || type === 'return_statement');
    this.#semicolon = sample?.text.endsWith(';') === false ? '' : ';';
    const has = (wanted: string) => nodes.some(({ type }) => type === wanted);
    this.#keyword = has('variable_declaration') && !has('lexical_declaration') ? 'var' : 'const';
  }

  statement(code: string): string {
    return code + this.#semicolon;
  }

  constant(name: string, value: string): string {
    return this.statement(`${this.#keyword} ${name} = ${value}`);
  }

  head(condition: string): string {
    return `if (${condition})`;
  }

  branch(head: string, body: string, otherwise?: string): string {
    const first = `${head} {\n${this.#layout.nest(body)}\n}`;
    return otherwise === undefined ? first : this.branch(`${first} else`, otherwise);
  }

  elseIf(statement: string): string {
    return `else ${statement}`;
  }

  both(left: SyntaxNode, right: SyntaxNode): string {
    return `${operand(left, this.#layout)} && ${operand(right, this.#layout)}`;
  }

  not(condition: SyntaxNode): string {
    const negated = condition.child('operator')?.type === '!' && condition.child('argument');
    if (negated) return this.#layout.lift(negated);
    const code = this.#layout.lift(condition);
    const turned = turnedRound(condition, this.#layout, OPPOSITES.slice(0, 1));
    return turned ?? (isAtom(condition) ? `!${code}` : `!(${code})`);
  }

  helperName(owner: string): string {
    return `${owner.charAt(0).toLowerCase()}${owner.slice(1)}Step`;
  }

  helper(name: string, parameters: string[], body: string): string {
    return `${this.branch(`function ${name}(${parameters.join(', ')})`, body)}\n`;
  }
}

export class PythonWriter implements Writer {
  readonly never = 'False';
  readonly nothing = 'None';

  constructor(private readonly layout: Layout) {}

  statement(code: string): string {
    return code;
  }

  constant(name: string, value: string): string {
    return `${name} = ${value}`;
  }

  head(condition: string): string {
    return isOneLine(condition) ? `if ${condition}` : `if (${condition})`;
  }

  branch(head: string, body: string, otherwise?: string): string {
    const first = `${head}:\n${this.layout.nest(body)}`;
    return otherwise === undefined ? first : this.branch(`${first}\nelse`, otherwise);
  }

  elseIf(statement: string): string {
    return `el${statement}`;
  }

  both(left: SyntaxNode, right: SyntaxNode): string {
    return `${operand(left, this.layout)} and ${operand(right, this.layout)}`;
  }

  not(condition: SyntaxNode): string {
    const negated = condition.type === 'not_operator' && condition.child('argument');
    if (negated) return this.layout.lift(negated);
    const code = this.layout.lift(condition);
    const turned = turnedRound(condition, this.layout, OPPOSITES.slice(1));
    return turned ?? (isAtom(condition) ? `not ${code}` : `not (${code})`);
  }

  helperName(owner: string): string {
    return `_${owner.replace(/^_+|_+$/g, '')}_step`;
  }

  helper(name: string, parameters: string[], body: string): string {
    return `${this.branch(`def ${name}(${parameters.join(', ')})`, body)}\n\n`;
  }
}
