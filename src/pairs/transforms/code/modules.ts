// What the top level of a file allows.
import { isFunction, kind } from '../../cleanliness/kinds.ts';
import type { SyntaxNode } from '../../syntax-node.ts';
import type { Draft } from './draft.ts';
import { joinsLineAbove } from './layout.ts';
import { isDirective } from './moves.ts';

const isModuleSyntax = kind('import_statement export_statement');

/** The top level of a plain script is every other script's too. */
export function hasOwnTopLevel({ isPython, root, bindings }: Draft): boolean {
  if (isPython || root.children.some(isModuleSyntax)) return true;
  // A file that asks whether there is a `module` is also loaded where there is none.
  const uses = ['require', 'module', 'exports'].flatMap((name) => bindings.named(name));
  return (
    uses.some((name) => !bindings.of(name)) && !uses.some(({ parent }) => parent?.text.startsWith('typeof'))
  );
}

export function topStatementOf(node: SyntaxNode): SyntaxNode {
  return node.parent?.parent ? topStatementOf(node.parent) : node;
}

/** Whether it runs in the same mode, strict or sloppy, as the top level. */
export function isAsStrictAsTopLevel(node: SyntaxNode, { root, isPython }: Draft): boolean {
  if (isPython || root.children.some(isModuleSyntax) || saysStrict(root)) return true;
  return !node.ancestor(
    (outer) => outer.type === 'class_body' || (isFunction(outer) && saysStrict(outer.child('body'))),
  );
}

function saysStrict(block: SyntaxNode | undefined): boolean {
  const statements = block?.namedChildren.filter(({ type }) => type !== 'hash_bang_line') ?? [];
  const end = statements.findIndex((statement) => !isDirective(statement));
  return statements.slice(0, end < 0 ? undefined : end).some(({ text }) => /^.use strict.;?$/.test(text));
}

/** A function of the top level that no other file can replace. */
export interface Helper {
  name: SyntaxNode;
  definition: SyntaxNode;
  statement: SyntaxNode;
  /** Every other variable of its spelling in the file. */
  uses: SyntaxNode[];
}

export function helpersIn(draft: Draft): Helper[] {
  const { bindings, hazards, isPython, layout, setting } = draft;
  if (hazards.coverFile || !hasOwnTopLevel(draft)) return [];
  return draft.root.namedChildren.flatMap((statement) => {
    const [declarator, ...more] = statement.type === 'lexical_declaration' ? statement.namedChildren : [];
    const definition = declarator && more.length === 0 ? declarator.child('value') : statement;
    const name = (declarator ?? statement).child('name');
    if (!definition || !isFunction(definition) || name?.type !== 'identifier') return [];
    if (isPython && (!/^_[^_]/.test(name.text) || setting.isShared(name.text))) return [];
    const uses = bindings.named(name.text).filter((use) => use !== name);
    const isPlain = layout.standsAlone(statement) && !uses.some((use) => bindings.isSet(use));
    return isPlain ? [{ name, definition, statement, uses }] : [];
  });
}

/** Whether nothing would miss it once these uses were gone. A string or a comment may name it too. */
export function canRemove({ name, statement }: Helper, gone: readonly SyntaxNode[], draft: Draft): boolean {
  const own = draft.layout.withComments(statement);
  const outside = draft.text.slice(0, own.start) + draft.text.slice(own.end);
  const mentions = outside.split(/[^\p{ID_Continue}$]+/u).filter((word) => word === name.text).length;
  const siblings = draft.root.namedChildren;
  const next = siblings[siblings.indexOf(statement) + 1];
  // JSX calls `h` without naming it.
  const isImplied = /^(h|createElement|Fragment)$/.test(name.text);
  return mentions === gone.length && !isImplied && !isDirective(next) && !joinsLineAbove(next);
}
