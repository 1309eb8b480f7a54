import { kind } from '../../cleanliness/kinds.ts';
import type { SyntaxNode } from '../../syntax-node.ts';
import type { NameRules } from './bindings.ts';

const isComprehension = kind(
  'list_comprehension set_comprehension dictionary_comprehension generator_expression',
);
const hasBody = kind('function_definition lambda class_definition');
const isParameters = kind('parameters lambda_parameters');
const isParameterWithDefault = kind('default_parameter typed_default_parameter');
const isImport = kind('import_statement import_from_statement future_import_statement');
const isAssignment = kind('assignment augmented_assignment for_statement');
const isGroup = kind(`
  pattern_list tuple_pattern list_pattern list_splat_pattern dictionary_splat_pattern typed_parameter
  tuple list list_splat expression_list parenthesized_expression`);

/** `global`, `nonlocal` and the patterns of `match` are not followed: see hazards.ts. */
export const pythonNames: NameRules = {
  isVariable(node) {
    const { type, field, parent } = node;
    if (type !== 'identifier' || field === 'attribute') return false;
    if (parent?.type === 'keyword_argument') return field !== 'name';
    if (parent?.type !== 'dotted_name') return true;
    const isModule =
      parent.field === 'module_name' || /^(aliased|relative)_import$/.test(parent.parent?.type ?? '');
    return parent.children[0] === node && !isModule;
  },

  scopeDeclaredIn(name) {
    const { parent, field } = wholeTarget(name);
    if (!parent) return undefined;
    if (isParameters(parent)) return parent.parent;
    if (isParameterWithDefault(parent)) return field === 'name' ? parent.parent?.parent : undefined;
    if (parent.type === 'for_in_clause') return field === 'left' ? parent.parent : undefined;
    const isDeclared =
      (isAssignment(parent) && field === 'left') ||
      (field === 'name' && (hasBody(parent) || parent.type === 'named_expression')) ||
      field === 'alias' ||
      parent.type === 'as_pattern_target' ||
      parent.type === 'delete_statement' ||
      (parent.type === 'dotted_name' && isImport(parent.parent));
    return isDeclared ? scopesAround(name).find((scope) => !isComprehension(scope)) : undefined;
  },

  isAssigned: () => false,
  scopesAround,
};

/** For the `b` of `a, (b, c) = d`, the whole pattern. */
export function wholeTarget(node: SyntaxNode): SyntaxNode {
  return node.parent && isGroup(node.parent) ? wholeTarget(node.parent) : node;
}

function scopesAround(node: SyntaxNode): SyntaxNode[] {
  const scopes: SyntaxNode[] = [];
  let below: SyntaxNode | undefined;
  for (let child = node; child.parent; below = child, child = child.parent) {
    const { parent } = child;
    // A comprehension's first iterable is worked out outside it, as a function's defaults are.
    const isInside = isComprehension(parent)
      ? child !== parent.namedChildren[1] || below?.field !== 'right'
      : hasBody(parent) && child.field === 'body';
    const isHiddenClass = parent.type === 'class_definition' && scopes.length > 0;
    if ((isInside && !isHiddenClass) || !parent.parent) scopes.push(parent);
  }
  return scopes;
}
