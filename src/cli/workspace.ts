import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { cpus } from 'node:os';
import type { Interpreter } from '../explorers/scripts/interpreter.ts';
import { ScriptSandbox, type ScriptThread } from '../explorers/scripts/sandbox.ts';
import { SnapshotLookups } from '../explorers/snapshot-lookups.ts';
import { SupervisedSandbox, type ShellThread } from '../shell/supervised.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Device } from '../trace/trace.ts';
import { nodeGraphHost } from './graph-host.ts';
import type { ShellThreadApi } from './shell-thread.ts';
import { startThread } from './threads.ts';

export function thisDevice(): Device {
  return { runtime: `Node ${process.versions.node}`, cores: cpus().length, processor: cpus()[0]?.model };
}

const scripts = new ScriptSandbox(startScriptThread);

/** A snapshot made ready for explorers, with its shell on a thread of its own. Close it when done. */
export class NodeWorkspace {
  readonly lookups: SnapshotLookups;
  readonly sandbox: SupervisedSandbox;
  readonly scripts = scripts;

  constructor(
    readonly snapshot: Snapshot,
    commandSeconds?: number,
    graphHost = nodeGraphHost(),
  ) {
    this.lookups = new SnapshotLookups(snapshot, graphHost);
    this.sandbox = new SupervisedSandbox(() => startShellThread(snapshot), commandSeconds);
  }

  get id(): string {
    return this.snapshot.id;
  }

  close(): void {
    this.sandbox.close();
  }
}

function startScriptThread(): ScriptThread {
  const worker = startThread('script-thread');
  const interpreter = wrap<Interpreter>(nodeEndpoint(worker));
  let fail: ((error: unknown) => void) | undefined;
  worker.on('error', (error) => fail?.(error));
  return {
    call: (ask) => new Promise((resolve, reject) => void ask(interpreter).then(resolve, (fail = reject))),
    use: (isInUse) => (isInUse ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
}

function startShellThread({ files, blobs }: Snapshot): ShellThread {
  const worker = startThread('shell-thread', { files, blobs });
  const shell = wrap<ShellThreadApi>(nodeEndpoint(worker));
  const died = new Promise<never>((_, reject) => worker.on('error', reject));
  return {
    ready: Promise.race([shell.ready(), died]),
    exec: (command) => Promise.race([shell.exec(command), died]),
    end: () => void worker.terminate(),
  };
}
