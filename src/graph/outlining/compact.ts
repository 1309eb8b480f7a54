import { CALL, type Expression, headOf, OWN_CLASS, SUPER } from '../expression.ts';
import type { Outline } from '../outline.ts';

/**
 * Gives each expression its `final` form. Drops repeated references, and the local names that no reference
 * can reach, which are most of them.
 */
export function compact(outline: Outline, final: (expression: Expression) => Expression): Outline {
  const used = new Set([CALL]);
  const use = (expression: Expression) => {
    const head = headOf(expression);
    used.add(head === SUPER ? OWN_CLASS : head);
    return final(expression);
  };
  const distinct = (list: Expression[] | undefined) =>
    list && (list.length > 1 ? [...new Set(list)] : list).map(use);
  outline.scopes.forEach((scope) => {
    scope.calls = distinct(scope.calls);
    scope.imports = distinct(scope.imports);
    scope.bases = distinct(scope.bases);
    scope.wildcards = distinct(scope.wildcards);
    if (scope.subject !== undefined) scope.subject = use(scope.subject);
    scope.bindings?.forEach((binding) => (binding[1] = use(binding[1])));
  });
  outline.scopes.forEach((scope) => {
    if (!scope.bindings || (scope.kind !== 'function' && scope.kind !== 'block')) return;
    const reached = scope.bindings.filter((binding) => used.has(binding[0]));
    scope.bindings = reached.length > 0 ? reached : undefined;
  });
  return outline;
}
