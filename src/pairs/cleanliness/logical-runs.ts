import type { Dialect } from '../files.ts';
import type { SyntaxNode } from '../syntax-node.ts';
import { isTernary, withoutParentheses } from './kinds.ts';

const LOGICAL = new Set(['&&', '||', '??', 'and', 'or']);

/** In JavaScript these mostly give a default value, and are read as shorthand. */
const FREE_IN_JAVASCRIPT = new Set(['||', '??']);

/** `a && b && c` is one run, and `a && b || c && d` three. A whole expression is charged at its top. */
export function runsOfOperators(node: SyntaxNode, dialect: Dialect): number {
  if (!operatorOf(node)) return 0;
  const outer = node.ancestor(({ type }) => type !== 'parenthesized_expression');
  if (outer && operatorOf(outer)) return 0;

  const { operators, operands } = flattened(node);
  const runs = operators.filter((operator, at) => operator !== operators[at - 1]);
  if (dialect !== 'javascript') return runs.length;
  // `{isOpen && <Menu />}` is how JSX says "if", with no branch to keep in mind.
  if (outer?.type === 'jsx_expression' && runs.length === 1 && !operands.some(isTernary)) return 0;
  return runs.filter((operator) => !FREE_IN_JAVASCRIPT.has(operator)).length;
}

function operatorOf(node: SyntaxNode): string | undefined {
  if (node.type !== 'binary_expression' && node.type !== 'boolean_operator') return undefined;
  const operator = node.child('operator')?.type ?? '';
  return LOGICAL.has(operator) ? operator : undefined;
}

/** From left to right, through parentheses. */
function flattened(top: SyntaxNode): { operators: string[]; operands: SyntaxNode[] } {
  const operators: string[] = [];
  const operands: SyntaxNode[] = [];
  function add(written: SyntaxNode | undefined): void {
    if (!written) return;
    const node = withoutParentheses(written);
    const operator = operatorOf(node);
    if (operator === undefined) return void operands.push(node);
    add(node.child('left'));
    operators.push(operator);
    add(node.child('right'));
  }
  add(top);
  return { operators, operands };
}
