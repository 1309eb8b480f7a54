import type { Evaluator } from './evaluator.ts';
import type { NumberedEntity } from './model.ts';
import type { Program } from './program.ts';

/** The constructor of each class that has one in the snapshot, its own or inherited. */
export function constructorsOf(program: Program, evaluator: Evaluator): Map<NumberedEntity, NumberedEntity> {
  const constructors = new Map<NumberedEntity, NumberedEntity>();
  for (const { entity, holder, file } of program.definitions) {
    const { constructorName } = file.language;
    if (holder?.kind !== 'class' || !constructorName) continue;
    const found = evaluator.member(holder, constructorName);
    if (found?.kind === 'function' && found.entity) constructors.set(entity, found.entity);
  }
  return constructors;
}
