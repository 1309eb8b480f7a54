import { CALL, type Expression, lastDotOf } from '../expression.ts';
import { isTypeBody } from '../outline.ts';
import type { Evaluator } from './evaluator.ts';
import { type Frame, isHolder, type NumberedEntity, UNKNOWN_VALUE, type Value } from './model.ts';

/** A name that more definitions have says too little about which one is meant. */
const MAX_GUESSES = 3;

export interface Targets {
  entities: readonly NumberedEntity[];
  guess: boolean;
}

const NO_TARGETS: Targets = { entities: [], guess: false };

/** The classes or functions that a callee or a base stands for. */
export function targetsOf(expression: Expression, frame: Frame, evaluator: Evaluator): Targets {
  const dot = lastDotOf(expression);
  const name = expression.slice(dot + 1);
  if (name === CALL) return NO_TARGETS;
  const object = dot < 0 ? undefined : evaluator.evaluate(expression.slice(0, dot), frame);
  const found = object ? evaluator.member(object, name) : evaluator.lookup(name, frame);
  if (!found) return guessed(name, object, frame);
  if (found.kind === 'unknown' && found.rivals) {
    return found.rivals.length > MAX_GUESSES ? NO_TARGETS : { entities: found.rivals, guess: true };
  }
  const value =
    found.kind === 'super' ? evaluator.lineages.of(found.of).ancestors[0] : evaluator.unwrap(found);
  return value && isHolder(value) && value.entity ? { entities: [value.entity], guess: false } : NO_TARGETS;
}

function guessed(name: string, object: Value | undefined, { file }: Frame): Targets {
  const candidates = file.family.candidates.get(name);
  if (!candidates || candidates.length > MAX_GUESSES) return NO_TARGETS;
  // `\Log` says where it is, so a `Log` in some namespace is not meant.
  if (object === file.family.global) return NO_TARGETS;
  if (object && file.language.builtinMembers.has(name)) return NO_TARGETS;
  const entities = candidates
    .filter(({ parent }) => object !== undefined || !isTypeBody(parent?.scope) || file.language.implicitSelf)
    .map(({ entity }) => entity);
  return { entities, guess: true };
}

/**
 * The paths that an import names: the innermost module on its way, the file of the definition that it
 * takes from a namespace, or every file of a namespace that it takes whole.
 */
export function importedPaths(expression: Expression, frame: Frame, evaluator: Evaluator): string[] {
  const [head = '', ...steps] = expression.split('.');
  let value = evaluator.lookup(head, frame) ?? UNKNOWN_VALUE;
  for (const step of steps) {
    if (value.kind === 'namespace') value = evaluator.member(value, step) ?? UNKNOWN_VALUE;
    else if (value.kind === 'module') {
      const submodule = evaluator.modules.under(value, step);
      if (!submodule) break;
      value = submodule;
    }
  }
  if (value.kind === 'module') return [value.path];
  if (value.kind === 'namespace') return value.bodies.map(({ file }) => file.path);
  return isHolder(value) && value.entity ? [value.entity.path] : [];
}
