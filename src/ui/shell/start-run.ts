import { historyFor } from '../../app/repository/repository.svelte.ts';
import { isSameTask } from '../../app/route.ts';
import type { RunRequest } from '../../app/runs/runner.svelte.ts';
import { until } from '../../app/when.svelte.ts';
import { planRun } from '../../experiments/plan-run.ts';
import type { AppState } from './app-state.svelte.ts';

/** Runs the chosen explorer on the open task, and shows the run. It first gets whatever is lacking. */
export function startRun(app: AppState): void {
  const { router, runner, models, sandbox, openTask } = app;
  if (app.isBusy) return;
  if (openTask.download) return void downloadAndRun(app);
  if (openTask.repository?.problem) openTask.reopen();
  const { repository } = openTask;
  const { explorer, settings } = openTask.choice;
  const { reference, issue } = openTask.toRun();
  openTask.refusal = openTask.obstacleTo(issue);
  if (!repository || openTask.refusal) return;

  models.equip(explorer, (loaded, specs) => {
    const spec = planRun({
      task: reference,
      snapshot: repository.id,
      explorer,
      ...specs,
      settings,
      sandbox: explorer.needs.includes('sandbox') ? sandbox.name : undefined,
    });
    sandbox.job.clear();
    if (spec.agent?.sandbox === 'webcontainer') return void runInContainer(app, { spec, issue, ...loaded });
    const id = runner.start({ spec, issue, repository, ...loaded });
    router.show(router.screen, openTask.viewOf({ id, spec }));
  });
}

/** Nothing runs if the user has moved on meanwhile. */
async function downloadAndRun(app: AppState): Promise<void> {
  const { router, openTask } = app;
  const { screen, view } = router;
  const hasStayed = () => router.screen === screen && isSameTask(router.view, view);
  if (!(await openTask.download?.advance())) return;
  await until(() => openTask.repository !== undefined || !hasStayed(), new AbortController().signal);
  if (hasStayed()) startRun(app);
}

/** The run starts only once the container is up, so a trace never names a sandbox that did not run. */
async function runInContainer(app: AppState, request: Omit<RunRequest, 'repository'>): Promise<void> {
  const { router, runner, sandbox, openTask } = app;
  const { screen, view } = router;
  const repository = await sandbox.openContainer(request.spec.snapshot, historyFor(request.spec.task));
  if (!repository) return;
  // Another screen may have started a run meanwhile.
  if (runner.active) return repository.close();
  const id = runner.start({ ...request, repository });
  if (router.screen === screen && isSameTask(router.view, view))
    router.show(screen, openTask.viewOf({ id, spec: request.spec }));
}
