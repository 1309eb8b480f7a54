import { lastStepOf, SCOPE, SELF } from '../expression.ts';
import type { Evaluator } from './evaluator.ts';
import { type Frame, type Holder, isHolder } from './model.ts';
import { addBody, type Program } from './program.ts';

/** Gives each type the members that are written apart from it: in an extension, or in another part. */
export function attachExtensions(program: Program, evaluator: Evaluator): void {
  for (const frame of program.openClasses) {
    const first = firstPartOf(frame);
    if (first?.kind === 'class' && first !== frame.holder) addBody(first, frame);
  }
  for (const frame of program.extensions) {
    const { scope, parent } = frame;
    if (!parent || scope.subject === undefined) continue;
    const subject = evaluator.unwrap(evaluator.evaluate(scope.subject, parent));
    // What is given to one instance from outside is not a member of them all.
    const owner = subject.kind === 'instance' && scope.subject === SELF ? subject.of : subject;
    if (isHolder(owner)) addBody(owner, frame);
  }
}

function firstPartOf({ parent, file, scope }: Frame): Holder | undefined {
  const name = lastStepOf(file.outline.definitions[scope.definition ?? -1]?.name ?? '');
  const slot = parent?.holder?.members?.get(name);
  const first = slot?.sources.find(({ expression }) => expression.startsWith(SCOPE));
  return first?.frame.file.frames[Number(first.expression.slice(SCOPE.length))]?.holder;
}
