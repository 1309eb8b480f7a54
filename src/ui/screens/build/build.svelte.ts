import * as z from 'zod';
import { paced, Query } from '../../../app/query.svelte.ts';
import { Remembered } from '../../../app/remembered.svelte.ts';
import { STARTER_SET } from '../../../app/task-sets.svelte.ts';
import type { Setup } from '../../../experiments/experiment.ts';
import { fingerprintOf, methodOfSetup, runAlike } from '../../../experiments/method.ts';
import { explorerNameSchema, ownExplorer } from '../../../experiments/own-explorer.ts';
import { splitByRepository, type Part } from '../../../datasets/task-groups.ts';
import { matchOn } from '../../../experiments/practice.ts';
import { scout } from '../../../explorers/scout.ts';
import { codeIn, script } from '../../../explorers/scripts/script.ts';
import type { Settings } from '../../../explorers/settings.ts';
import { loadVersions, planVersion, type Version } from '../../../store/versions.ts';
import { messageOf } from '../../../text/errors.ts';
import type { AppState } from '../../shell/app-state.svelte.ts';
import { Experiments } from '../../shell/experiments.svelte.ts';

/** By dataset. It is apart from the results, so that deleting those does not reset it. */
const exams = new Remembered('dowser.exams', z.record(z.string(), z.int()), {}).followingOtherTabs();

const SCOUT: Setup = { explorer: scout.name, settings: {} };

/** The explorer that is being built, and how its versions do against scout. It outlasts the screen. */
export class Build {
  readonly experiments: Experiments;
  /** The part that is being run. */
  running = $state<Part>();
  /** Why what was last typed is not saved. */
  saveProblem = $state<string>();
  #isStopped = false;

  readonly choice = $derived.by(() => this.app.openTask.choice);
  readonly own = $derived(this.choice.own);
  readonly code = $derived(this.own?.explorer === script.name ? codeIn(this.choice.settings) : undefined);

  readonly set = $derived.by(() => this.app.openTask.task?.set ?? STARTER_SET);
  readonly dataset = $derived(this.set.dataset);
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- It is replaced, and never changed.
  readonly labels = $derived(new Map(this.dataset.labels.map((label) => [label.instance_id, label])));
  readonly split = $derived(splitByRepository(this.dataset.tasks));
  /** Those of each part that have a snapshot here. */
  readonly ready = $derived.by(() => {
    const among = (part: Part) =>
      this.split[part].filter(({ instance_id }) => {
        const task = this.set.task(instance_id);
        return task && this.set.snapshotOf(task) !== undefined;
      });
    return { practice: among('practice'), exam: among('exam') };
  });
  readonly examCount = $derived(exams.value[this.dataset.id] ?? 0);

  readonly #name = $derived(this.own?.name);
  readonly #stored = $derived.by(() => {
    const [{ id }, name] = [this.dataset, this.#name];
    const read = async () => ({
      own: name === undefined ? [] : await loadVersions(id, name),
      scouts: await loadVersions(id, scout.name),
    });
    return new Query(read, paced);
  });
  readonly versions = $derived(this.#stored.result?.own ?? []);
  readonly rival = $derived(
    this.#stored.result?.scouts.find(({ set }) => set.fingerprint === fingerprintOf(methodOfSetup(SCOUT))),
  );
  /** The version that is the explorer as it now stands, if that has been run on many tasks. */
  readonly current = $derived(this.versions.findLast((version) => this.isCurrent(version)));

  constructor(private readonly app: AppState) {
    this.experiments = app.keep(Experiments);
  }

  isCurrent({ set }: Version): boolean {
    const { explorer, settings } = this.choice;
    const models = [this.app.models.current?.spec, this.app.models.encoders.current?.spec];
    const hasOtherModel = [set.model, set.encoder].some(
      (used, at) => used && models[at] && used.name !== models[at].name,
    );
    const isThisRelease = set.fingerprint === fingerprintOf(methodOfSetup(set));
    return isThisRelease && !hasOtherModel && runAlike(set, { explorer: explorer.name, settings });
  }

  match(version: Version | undefined, part: Part) {
    return matchOn(this.split[part], this.labels, version?.results ?? [], this.rival?.results ?? []);
  }

  /** Saves a new explorer, under a numbered name if that one is taken, and opens it. */
  create(name: string, setup: Setup, pane?: string): void {
    this.#trySaving(() => {
      refuseLongCode(setup.settings);
      const { data: fitting = 'my-explorer' } = explorerNameSchema.safeParse(name);
      const explorer = this.choice.keep(ownExplorer(fitting, setup));
      this.app.router.show('build', { ...this.app.router.view, explorer, pane, run: undefined });
    });
  }

  /** Every change is saved at once. */
  change(settings: Settings): void {
    this.#trySaving(() => {
      refuseLongCode(settings);
      this.choice.settings = settings;
      this.choice.save();
    });
  }

  /** Runs scout too, on the tasks that it has not answered. */
  run(part: Part): void {
    const { own, dataset } = this;
    const { explorer, settings } = this.choice;
    const { runner } = this.experiments;
    const tasks = this.ready[part];
    if (!own || runner.active) return;

    this.app.models.equip(explorer, (_, models) => {
      const plan = (name: string, setup: Setup) =>
        planVersion({ name, dataset, tasks, setups: [setup], repeats: 1 });
      const setup = { explorer: explorer.name, ...models, settings: { ...settings, savedAs: own.name } };
      [this.running, this.#isStopped] = [part, false];
      void this.experiments
        .attempt(async () => {
          await runner.run((await plan(scout.name, SCOUT)).id);
          if (this.#isStopped || runner.stop) return;
          const { id, hasNewTasks } = await plan(own.name, setup);
          if (part === 'exam' && hasNewTasks)
            exams.value = { ...exams.value, [dataset.id]: (exams.value[dataset.id] ?? 0) + 1 };
          await runner.run(id);
        })
        .finally(() => (this.running = undefined));
    });
  }

  stop(): void {
    this.#isStopped = true;
    this.experiments.runner.active?.pause();
  }

  #trySaving(save: () => void): void {
    try {
      save();
      this.saveProblem = undefined;
    } catch (error) {
      this.saveProblem = messageOf(error);
    }
  }
}

function refuseLongCode(settings?: Settings): void {
  const { error } = script.config.safeParse({ code: settings?.code });
  if (error) throw new Error(error.issues[0]?.message);
}
