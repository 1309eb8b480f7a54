// The grammars name most things alike and never clash, so one list of node types serves them all.
import { words } from '../../graph/languages/language.ts';
import type { SyntaxNode } from '../syntax-node.ts';

/** A keyword may have the same type as the construct that it starts, as `lambda` does. */
export function kind(types: string): (node: SyntaxNode | undefined) => boolean {
  const set = words(types);
  return (node) => node !== undefined && node.named && set.has(node.type);
}

export const isFunction = kind(`
  function_declaration function_expression generator_function generator_function_declaration arrow_function
  method_definition function_definition method_declaration constructor_declaration
  compact_constructor_declaration`);

/** Python's and Java's, which belong to the function around them. */
export const isLambda = kind('lambda lambda_expression');

export const isTernary = kind('ternary_expression conditional_expression');

export const isBlock = kind(`
  program module statement_block block constructor_body switch_case switch_default
  switch_block_statement_group`);

export const isString = kind('string template_string string_literal');

const isCaseLabel = kind('switch_label');

export function statementsOf(block: SyntaxNode): SyntaxNode[] {
  return block.namedChildren.filter((child) => child.field !== 'value' && !isCaseLabel(child));
}

export function withoutParentheses(node: SyntaxNode): SyntaxNode {
  const [inner] = node.type === 'parenthesized_expression' ? node.namedChildren : [];
  return inner ? withoutParentheses(inner) : node;
}

/** A string that stands alone is a docstring or a directive. */
export function isBareString(node: SyntaxNode): boolean {
  return isString(node) && node.parent?.type === 'expression_statement';
}
