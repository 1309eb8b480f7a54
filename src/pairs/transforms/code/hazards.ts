// The code that no transform reasons about, and that all of them therefore leave alone.
import { isFunction, kind } from '../../cleanliness/kinds.ts';
import type { SyntaxNode } from '../../syntax-node.ts';
import type { Draft } from './draft.ts';
import { joinsLineAbove } from './layout.ts';

const LOOKS_AT_SCOPES = /^(eval|exec|locals|globals|_getframe|currentframe|f_locals)$/;

const bendsPythonScopes = kind(
  'global_statement nonlocal_statement match_statement class_definition type_alias_statement type_parameter',
);
const bendsJavascriptScopes = kind('enum_declaration using_declaration');
const isNamespace = kind('internal_module module');
const isFunctionStatement = kind('function_declaration generator_function_declaration');
const needsSemicolon = kind(`
  expression_statement lexical_declaration variable_declaration return_statement throw_statement`);

export class Hazards {
  /** Code that reaches variables by name at run time may reach any in the file. */
  readonly coverFile: boolean;

  /** Names inside these may not mean what `Bindings` says. */
  readonly #doubtful = new Set<SyntaxNode>();
  /** Statements of these functions depend on what is written next to them. */
  readonly #fragile = new Set<SyntaxNode>();

  constructor(private readonly draft: Draft) {
    const { nodes, isPython } = draft;
    this.coverFile = nodes.some((node) => this.#looksAtScopes(node)) || (isPython && mixesIndents(draft));
    const omitsSemicolons =
      !isPython && nodes.some((node) => needsSemicolon(node) && !node.text.endsWith(';'));

    for (const node of nodes) {
      if (!isPython && isNamespace(node)) this.#doubtful.add(node);
      if (isPython ? bendsPython(node) : this.#bendsJavascript(node)) markFunctions(node, this.#doubtful);
      const runsOn = omitsSemicolons && node.type === 'expression_statement' && joinsLineAbove(node);
      if (runsOn || (node.isComment && node.text.includes('@ts-'))) markFunctions(node, this.#fragile);
    }
  }

  /** Whether it is inside a function that is safe to change. */
  allow(node: SyntaxNode): boolean {
    const owner = node.ancestor((outer) => isFunction(outer) || outer.type === 'class_body');
    if (this.coverFile || !owner || !isFunction(owner) || this.#fragile.has(owner)) return false;
    return !node.ancestor((outer) => this.#doubtful.has(outer));
  }

  #looksAtScopes(node: SyntaxNode): boolean {
    if (!this.draft.isPython)
      return node.type === 'with_statement' || (node.field === 'function' && node.text === 'eval');
    if (node.type === 'subscript') return node.text === 'sys.modules[__name__]';
    if (node.type === 'call') return /^(vars|dir)\(\s*\)$/.test(node.text);
    return node.type === 'identifier' && LOOKS_AT_SCOPES.test(node.text);
  }

  #bendsJavascript(node: SyntaxNode): boolean {
    // In sloppy code, a function declared in a block is seen outside it too.
    if (isFunctionStatement(node)) return !isFunction(node.parent?.parent);
    return (
      bendsJavascriptScopes(node) ||
      (node.type === 'for_in_statement' && node.child('kind')?.type === 'using') ||
      (node.type === 'assignment_expression' && node.children[0]?.type === 'using')
    );
  }
}

function bendsPython(node: SyntaxNode): boolean {
  if (node.type === 'named_expression') return !!node.ancestor(({ type }) => type === 'generator_expression');
  // `list[int]` has a node of the same type as the `[T]` of `def first[T]`.
  return bendsPythonScopes(node) && node.parent?.type !== 'generic_type';
}

function markFunctions(node: SyntaxNode, marked: Set<SyntaxNode>): void {
  for (let owner = node.ancestor(isFunction); owner; owner = owner.ancestor(isFunction)) marked.add(owner);
}

function mixesIndents({ nodes, layout }: Draft): boolean {
  const other = layout.unit.includes('\t') ? ' ' : '\t';
  return nodes.some(
    ({ parent, start }) => parent?.type === 'block' && layout.indentAt(start).includes(other),
  );
}
