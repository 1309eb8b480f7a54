import { proxy } from 'comlink';
import { Job } from '../../../app/job.svelte.ts';
import { Query } from '../../../app/query.svelte.ts';
import { historyFor, Repository } from '../../../app/repository/repository.svelte.ts';
import { reportOn } from '../../../app/runs/run-report.ts';
import { RECEIVED_ID } from '../../../app/share/received.ts';
import type { RemoteWorkspace } from '../../../app/share/share-work.ts';
import { importedSets, isOfImportedSet, taskOfSharedRun } from '../../../app/task-sets.svelte.ts';
import { startShareWorker } from '../../../app/workers.ts';
import { starterSnapshot } from '../../../datasets/starter.ts';
import type { Replay } from '../../../share/run/replay.ts';
import type { SharedRun } from '../../../share/run/shared-run.ts';
import type { OpenOptions } from '../../../store/open-snapshot.ts';
import { findSnapshots } from '../../../store/snapshots.ts';
import { summarize } from '../../../trace/summary.ts';
import type { Trace } from '../../../trace/trace.ts';
import type { ReceivedLink } from './link.svelte.ts';

/** A run that came in a link, replayed on whatever this browser has of its task. */
export class ReplayedRun {
  readonly replaying = new Job<Replay>();
  repository = $state.raw<Repository>();
  isCancelled = $state(false);
  /** A link's script runs only once the reader has asked. */
  runsCode = $state(false);

  readonly task = $derived.by(() => taskOfSharedRun(this.run.spec));
  readonly issue = $derived.by(() => {
    const { task } = this.run.spec;
    return 'issue' in task ? task.issue : this.task?.issue;
  });

  readonly #wanted = $derived.by(() => {
    const { snapshot, variant } = this.run.spec;
    return this.link.view.on ?? variant?.of ?? this.task?.set.snapshotOf(this.task) ?? snapshot;
  });
  readonly #stored = $derived.by(() => {
    const id = this.#wanted;
    return new Query(async () => (await findSnapshots([id])).has(id));
  });
  /** `null` if this browser lacks it, and `undefined` until storage has answered. */
  readonly snapshot = $derived.by(() => {
    if (starterSnapshot(this.#wanted)) return this.#wanted;
    const stored = this.#stored.current;
    if (!stored || (isOfImportedSet(this.run.spec) && !importedSets())) return undefined;
    return stored.result ? this.#wanted : null;
  });

  readonly trace = $derived.by((): Trace | undefined => {
    const events = this.replaying.result?.events;
    const { startedAt, spec } = this.run;
    const dataset = this.task?.set.dataset.id;
    const here = dataset ? { ...spec, task: { ...spec.task, dataset } } : spec;
    return (
      events && { id: RECEIVED_ID, startedAt, spec: here, device: { runtime: 'unknown', cores: 0 }, events }
    );
  });
  readonly report = $derived(this.trace && reportOn(this.trace.spec, summarize(this.trace.events), false));

  /** To be made by a component, whose end is the workers'. */
  constructor(
    readonly run: SharedRun,
    private readonly link: ReceivedLink,
  ) {
    $effect(() => {
      this.#open();
      return () => this.repository?.close();
    });
    $effect(() => {
      const { repository, snapshot, issue, isCancelled, runsCode } = this;
      if (snapshot === undefined || (repository?.variant?.of ?? repository?.id) !== (snapshot ?? undefined))
        return;
      void this.replaying.start(({ signal, report }) =>
        startShareWorker().callOnce<Replay>(signal, (work) =>
          repository && issue !== undefined && !isCancelled
            ? work.replay(run, { issue, runsCode }, proxy(remoteOf(repository, signal)), proxy(report))
            : work.claim(run, this.#lacking()),
        ),
      );
      return () => this.replaying.cancel();
    });
  }

  /** With workers of its own, since a cancelled or failed replay may have left these stuck. */
  again(): void {
    this.isCancelled = false;
    this.repository?.close();
    this.#open();
  }

  /** The sender's side of a pair is made again, from this browser's copy of its original. */
  openSnapshot(id: string, options?: OpenOptions): Repository {
    const { task, snapshot, variant } = this.run.spec;
    if (!variant) return new Repository(id, { ...options, historyOf: historyFor(task) });
    return new Repository(id === variant.of ? snapshot : id, { ...options, variant: { ...variant, of: id } });
  }

  #open(): void {
    this.repository = this.snapshot ? this.openSnapshot(this.snapshot, { storesNothing: true }) : undefined;
  }

  #lacking(): string {
    const { task } = this.run.spec;
    if (this.isCancelled) return 'You cancelled the replay.';
    if (this.issue === undefined) return `There is no starter task "${task.id}".`;
    return `This browser does not have that snapshot of ${task.repo}.`;
  }
}

function remoteOf({ lookups, sandbox }: Repository, signal: AbortSignal): RemoteWorkspace {
  return {
    lookups,
    openSandbox: () => sandbox.open(signal).then(() => undefined),
    exec: (command) => sandbox.exec(command, signal),
  };
}
