/**
 * What is kept of an expression: a head, then steps, joined by dots. `a.b(x).c` is `a.b.().c`. The head
 * is a name to look up in scope, or one of the forms in angle brackets below.
 */
export type Expression = string;

/** The step that calls a function or constructs a class. */
export const CALL = '()';
/** The step from a context manager to what a `with` statement binds. */
export const ENTERED = '<entered>';

/** Nothing can be said of it, so its members may be guessed. */
export const UNKNOWN = '<unknown>';
/** A literal, or anything else known to be defined outside the snapshot. */
export const EXTERNAL = '<external>';
/** The class that the code is in. */
export const OWN_CLASS = '<class>';
export const SELF = `${OWN_CLASS}.${CALL}`;
export const SUPER = '<super>';
/** The namespace that holds all others. */
export const GLOBAL = '<global>';

/** Followed by an index into the outline's `modules`. */
export const MODULE = '<module>';
/** Followed by an index into the outline's `scopes`. */
export const SCOPE = '<scope>';
export const OWN_MODULE = `${SCOPE}0`;

const DOT = '.'.charCodeAt(0);

export function memberOf(object: Expression, ...names: string[]): Expression {
  return [object, ...names].join('.');
}

/** The result of a call. For a class, or a type in an annotation, that is an instance. */
export function resultOf(callee: Expression): Expression {
  return callee === UNKNOWN ? UNKNOWN : `${callee}.${CALL}`;
}

export function headOf(expression: Expression): string {
  const dot = expression.indexOf('.');
  return dot < 0 ? expression : expression.slice(0, dot);
}

export function lastStepOf(expression: Expression): string {
  return expression.slice(lastDotOf(expression) + 1);
}

/** -1 if there is none. On strings this short, a loop is several times faster than `lastIndexOf`. */
export function lastDotOf(expression: Expression): number {
  let at = expression.length - 1;
  while (at >= 0 && expression.charCodeAt(at) !== DOT) at--;
  return at;
}
