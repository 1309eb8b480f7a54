import type { SyntaxNode } from '../../syntax-node.ts';
import { isBlock, kind, statementsOf, withoutParentheses } from '../kinds.ts';
import type { Finding, Rule } from './rule.ts';

const isExit = kind('return_statement throw_statement raise_statement break_statement continue_statement');

/** These take effect, or have none, wherever they stand. */
const isPlaceless = kind(`
  function_declaration generator_function_declaration type_alias_declaration interface_declaration
  empty_statement`);

const isChoice = kind('if_statement elif_clause ternary_expression');

const ALWAYS = /^(true|True|1)$/;
const NEVER = /^(false|False|0)$/;

export const deadCode: Rule = {
  name: 'dead-code',
  label: 'Dead code',
  meaning: 'Statements after a return, throw, break or continue, or a branch on a constant.',
  find: ({ nodes }) => nodes.flatMap((node) => (isBlock(node) ? unreachable(node) : constantBranch(node))),
};

function unreachable(block: SyntaxNode): Finding[] {
  const statements = statementsOf(block).filter((statement) => !isPlaceless(statement));
  const at = statements.find((_, index) => isExit(statements[index - 1]));
  return at ? [{ at, message: 'This can never run.' }] : [];
}

function constantBranch(node: SyntaxNode): Finding[] {
  const condition = conditionOf(node);
  if (!condition) return [];
  const { text } = withoutCast(condition);
  // `while (true)` is the usual way to loop until a break.
  const isConstant = NEVER.test(text) || (node.type !== 'while_statement' && ALWAYS.test(text));
  return isConstant ? [{ at: node, message: `The condition is always ${text}.` }] : [];
}

function conditionOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'conditional_expression') return node.namedChildren[1];
  return isChoice(node) || node.type === 'while_statement' ? node.child('condition') : undefined;
}

/** TypeScript refuses a plain `if (false)`, but not `if (false as boolean)`. */
function withoutCast(written: SyntaxNode): SyntaxNode {
  const node = withoutParentheses(written);
  return (node.type === 'as_expression' && node.namedChildren[0]) || node;
}
