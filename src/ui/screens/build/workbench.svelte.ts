import * as z from 'zod';
import { Job } from '../../../app/job.svelte.ts';
import { Remembered } from '../../../app/remembered.svelte.ts';
import { Repository } from '../../../app/repository/repository.svelte.ts';
import type { TaskSet } from '../../../app/task-sets.svelte.ts';
import { tasksBySnapshot } from '../../../datasets/task-groups.ts';
import { mean, scoreRanking } from '../../../scoring/score.ts';
import type { Emphasis } from '../../../search/scout/tuning.ts';
import { reranked, type WeighedFile } from '../../../search/scout/weighed.ts';
import { untilAborted } from '../../../shell/until-aborted.ts';
import { withoutColourCodes, type Task } from '../../../trace/task.ts';

export const RANKING_LENGTH = 10;

interface WeighedTask {
  files: WeighedFile[];
  gold: string[];
}

/** Scout weighs each practice task once. After that a slider only adds numbers up, so it needs no worker. */
export class Workbench {
  readonly emphasis = new Remembered<Emphasis>('dowser.emphasis', z.record(z.string(), z.number()), {});
  readonly weighing = new Job<{ datasetId: string; tasks: WeighedTask[] }>();

  readonly usualScore = $derived(this.#scoreWith({}));
  readonly score = $derived(this.#scoreWith(this.emphasis.value));

  async weigh(set: TaskSet, practice: readonly Task[]): Promise<void> {
    await this.weighing.start(async ({ signal, report }) => {
      const tasks: WeighedTask[] = [];
      for (const group of tasksBySnapshot(practice)) {
        const own = group.flatMap(({ instance_id }) => set.task(instance_id) ?? []);
        const id = own[0] && set.snapshotOf(own[0]);
        if (id === undefined) continue;
        const repository = new Repository(id, { historyOf: group[0].base_commit });
        try {
          for (const { issue, label } of own) {
            report({ detail: 'Weighing the practice tasks', fraction: tasks.length / practice.length });
            const question = { issue: withoutColourCodes(issue), ignored: [], others: [], inWords: false };
            const files = await untilAborted(
              repository.ask((view) => view.explain(question)),
              signal,
            );
            tasks.push({ files, gold: label?.gold_files ?? [] });
          }
        } finally {
          repository.close();
        }
      }
      return { datasetId: set.dataset.id, tasks };
    });
  }

  #scoreWith(emphasis: Emphasis): number | undefined {
    const scores = (this.weighing.result?.tasks ?? []).map(({ files, gold }) => {
      const ranking = reranked(files, emphasis).slice(0, RANKING_LENGTH);
      return scoreRanking(
        ranking.map(({ path }) => path),
        gold,
      )?.metrics.mrr;
    });
    return mean(scores);
  }
}
