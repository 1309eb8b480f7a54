import { isFunction, kind } from '../../cleanliness/kinds.ts';
import type { SyntaxNode } from '../../syntax-node.ts';
import type { NameRules } from './bindings.ts';

export const isShorthand = kind('shorthand_property_identifier shorthand_property_identifier_pattern');
export const isJsxTag = kind('jsx_opening_element jsx_closing_element jsx_self_closing_element');

const isPattern = kind('object_pattern array_pattern rest_pattern');
const isPatternWithDefault = kind('assignment_pattern object_assignment_pattern');
const isTypedParameter = kind('required_parameter optional_parameter');
const isWrapper = kind('parenthesized_expression non_null_expression as_expression satisfies_expression');
const isNamedInItsBlock = kind(`
  function_declaration generator_function_declaration function_signature class_declaration
  abstract_class_declaration enum_declaration internal_module`);
const isNamedInItself = kind('function_expression generator_function class');
const isClassName = (node: SyntaxNode) =>
  node.field === 'name' && /^(abstract_)?class/.test(node.parent?.type ?? '');
const isBlockScope = kind('program statement_block switch_body for_statement');
const isImport = kind('import_clause namespace_import import_require_clause');
const isAssignment = kind('assignment_expression augmented_assignment_expression for_in_statement');

export const javascriptNames: NameRules = {
  isVariable(node) {
    // `<div>` is no variable, and `<Menu>` is one.
    if (node.type === 'identifier') return !isJsxTag(node.parent) || !/^[a-z]/.test(node.text);
    return isShorthand(node) || (node.type === 'type_identifier' && isClassName(node));
  },

  scopeDeclaredIn(name) {
    const target = wholeTarget(name);
    const { parent, field } = target;
    if (!parent) return undefined;
    if (parent.type === 'formal_parameters') return parent.parent;
    if (field === 'parameter') return parent;
    if (isImport(parent) || (parent.type === 'import_specifier' && name === parent.namedChildren.at(-1)))
      return name.ancestor(isBlockScope);
    if (parent.type === 'for_in_statement' && field === 'left') {
      const keyword = parent.child('kind')?.type;
      return keyword === 'var' ? scopeOfVar(name) : keyword ? parent : undefined;
    }
    if (field !== 'name') return undefined;
    if (isNamedInItself(parent)) return parent;
    if (parent.parent?.type === 'variable_declaration') return scopeOfVar(name);
    const isInBlock = parent.type === 'variable_declarator' || isNamedInItsBlock(parent);
    return isInBlock ? parent.ancestor(isBlockScope) : undefined;
  },

  isAssigned(name) {
    const { parent, field } = wholeTarget(name);
    return parent?.type === 'update_expression' || (isAssignment(parent) && field === 'left');
  },

  scopesAround(node) {
    const scopes: SyntaxNode[] = [];
    for (let scope = node.parent; scope; scope = scope.parent) scopes.push(scope);
    return scopes;
  },
};

/** For the `b` of `{ a: [b] } = c`, the whole pattern. */
function wholeTarget(node: SyntaxNode): SyntaxNode {
  const { parent, field } = node;
  const isPart =
    isPattern(parent) ||
    isWrapper(parent) ||
    (isPatternWithDefault(parent) && field === 'left') ||
    (isTypedParameter(parent) && field === 'pattern') ||
    (parent?.type === 'pair_pattern' && field === 'value');
  return parent && isPart ? wholeTarget(parent) : node;
}

/** The offset from which a declared name has its value: after its initialiser, or in the body of its loop. */
export function readyFrom(name: SyntaxNode): number {
  const declaration = wholeTarget(name).parent ?? name;
  return (
    (declaration.type === 'for_in_statement' ? declaration.child('body')?.start : undefined) ??
    declaration.end
  );
}

function scopeOfVar(name: SyntaxNode): SyntaxNode | undefined {
  const owner = name.ancestor((node) => isFunction(node) || node.type === 'class_static_block');
  return owner ? owner.child('body') : name.ancestor(({ parent }) => !parent);
}
