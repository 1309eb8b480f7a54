import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { cpus } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Exploration } from '../explorers/explorer.ts';
import { SnapshotLookups } from '../explorers/snapshot-lookups.ts';
import { runTask } from '../experiments/run-task.ts';
import { SupervisedSandbox, type ShellThread } from '../shell/supervised.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { RunEvent } from '../trace/events.ts';
import { newTrace, type Device, type Trace } from '../trace/trace.ts';
import { nodeGraphHost } from './graph-host.ts';
import type { ShellThreadApi } from './shell-thread.ts';

export function thisDevice(): Device {
  return { runtime: `Node ${process.versions.node}`, cores: cpus().length, processor: cpus()[0]?.model };
}

/** A snapshot made ready for explorers, with its shell on a thread of its own. Close it when done. */
export class NodeWorkspace {
  readonly lookups: SnapshotLookups;
  readonly sandbox: SupervisedSandbox;

  constructor(
    readonly snapshot: Snapshot,
    commandSeconds?: number,
  ) {
    this.lookups = new SnapshotLookups(snapshot, nodeGraphHost());
    this.sandbox = new SupervisedSandbox(() => startShellThread(snapshot), commandSeconds);
  }

  get id(): string {
    return this.snapshot.id;
  }

  async run(
    run: Pick<Exploration, 'spec' | 'issue' | 'model' | 'cheapModel'>,
    onEvent?: (event: RunEvent) => void,
  ): Promise<Trace> {
    const trace = newTrace(run.spec, thisDevice());
    function emit(event: RunEvent): Promise<void> {
      trace.events.push(event);
      onEvent?.(event);
      return Promise.resolve();
    }
    await runTask({ ...run, workspace: this, signal: new AbortController().signal, emit });
    return trace;
  }

  close(): void {
    this.sandbox.close();
  }
}

function startShellThread({ files, blobs }: Snapshot): ShellThread {
  const entry = new URL(/* @vite-ignore */ './shell-thread.js', import.meta.url);
  const worker = new Worker(entry, { workerData: { files, blobs } });
  const shell = wrap<ShellThreadApi>(nodeEndpoint(worker));
  const died = new Promise<never>((_, reject) => worker.on('error', reject));
  return {
    ready: Promise.race([shell.ready(), died]),
    exec: (command) => Promise.race([shell.exec(command), died]),
    end: () => void worker.terminate(),
  };
}
