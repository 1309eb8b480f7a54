import type { Contender, Note } from './comparison.ts';

/** Each explorer together with the repairer that followed it, on the tasks that the repairer tried. */
export function asPipelines(contenders: readonly Contender[]): Contender[] {
  return contenders.map((contender) => {
    const { name, repairs, taskIds } = contender;
    if (!repairs) throw new Error(`${name} has no report of what a repairer resolved.`);
    const pipeline = new Map(repairs.map((repair) => [repair.instance_id, repair]));
    return {
      ...contender,
      pipeline,
      taskIds: (taskIds ?? [...pipeline.keys()]).filter((id) => pipeline.has(id)),
    };
  });
}

export function* notesOnPipelines(contenders: readonly Contender[]): Iterable<Note> {
  if (!contenders.some(({ pipeline }) => pipeline)) return;
  yield {
    text: "A price is the whole pipeline's: the explorer's and the repairer's. Other costs are the explorer's alone.",
  };
  for (const { name, repairs = [] } of contenders) {
    if (repairs.some(({ price }) => price === undefined))
      yield {
        text: `The repairer's price is not known for every task of ${name}.`,
        about: 'price',
        isWarning: true,
      };
  }
}
