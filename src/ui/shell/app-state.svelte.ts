import { createContext } from 'svelte';
import { SandboxChoice } from '../../app/container/sandbox-choice.svelte.ts';
import { ModelState } from '../../app/models/model-state.svelte.ts';
import { OwnRepositories } from '../../app/repository/own-repositories.svelte.ts';
import { Runner } from '../../app/runs/runner.svelte.ts';
import { OpenTask } from './open-task.svelte.ts';
import { Router } from './router.svelte.ts';

/** What lasts as long as the tab, whichever screen is on show. Must be made while a component starts. */
export class AppState {
  readonly router = new Router();
  readonly runner = new Runner();
  readonly models = new ModelState();
  readonly sandbox = new SandboxChoice();
  readonly ownRepositories = new OwnRepositories();
  readonly openTask = new OpenTask(this.router, this.runner, this.ownRepositories, this.sandbox);

  readonly #kept = new WeakMap<object, unknown>();

  /** A screen's state, made when first asked for. It has an effect root of its own, so it outlives the screen. */
  keep<State>(kind: new (app: AppState) => State): State {
    if (!this.#kept.has(kind)) $effect.root(() => void this.#kept.set(kind, new kind(this)));
    return this.#kept.get(kind) as State;
  }

  /** From a press of Run, through any download and any wait for the WebContainer, to the run's end. */
  get isBusy(): boolean {
    const isDownloading = this.openTask.download?.job.isRunning ?? false;
    return isDownloading || this.runner.active !== undefined || this.sandbox.job.progress !== undefined;
  }

  cancelRun(): void {
    this.openTask.download?.job.cancel();
    this.sandbox.job.clear();
    this.runner.active?.cancel();
  }
}

/** Like all context, it can be read only while a component starts. */
export const [getApp, setApp] = createContext<AppState>();
