import { proxy, type Remote } from 'comlink';
import type { ToolsWorker } from '../../../workers/tools.ts';
import type { Lookups, Workspace } from '../../explorers/workspace.ts';
import { SupervisedSandbox, type ShellThread } from '../../shell/supervised.ts';
import { OWN_FOLDER } from '../../store/database.ts';
import type { OpenOptions } from '../../store/open-snapshot.ts';
import { messageOf } from '../../text/errors.ts';
import type { TaskReference, Variant } from '../../trace/spec.ts';
import { OWN_TASK } from '../route.ts';
import { tabScripts } from '../tab-scripts.ts';
import type { WorkerClient } from '../worker-client.ts';
import { startPairsWorker, startShellWorker, startToolsWorker } from '../workers.ts';
import type { SnapshotView } from './snapshot-view.ts';
import type { TreemapCell, TreemapCells } from './treemap-layout.ts';

interface OpenRepositoryOptions extends OpenOptions {
  /** In place of the built-in sandbox's worker. */
  startShell?: () => ShellThread;
  commandSeconds?: number;
  /** The snapshot is made from another, unless it is `given`. */
  variant?: Variant;
  /** A tools worker to take over, in place of a new one. */
  tools?: WorkerClient<ToolsWorker>;
}

/** Whose history a task may see. A dataset's never sees that of the user's folder, which may hold its fix. */
export function historyFor(task: TaskReference): string | undefined {
  if (task.id === OWN_TASK && task.dataset === undefined) return OWN_FOLDER;
  return 'commit' in task ? task.commit : undefined;
}

/** A snapshot that is open in workers: one for lookups and drawing, and one for the shell once it is needed. */
export class Repository implements Workspace {
  /** Set once it is open. */
  fileCount = $state<number>();
  problem = $state<string>();

  readonly variant: Variant | undefined;
  readonly historyOf: string | undefined;
  readonly sandbox: SupervisedSandbox;
  readonly scripts = tabScripts;
  /** Each call goes to the worker's method of that name. */
  readonly lookups = new Proxy({} as Lookups, {
    get:
      (_, name: keyof Lookups) =>
      (...args: unknown[]) => {
        const sendable = args.map((arg) => (typeof arg === 'function' ? proxy(arg) : arg));
        return this.ask((view) => (view[name] as (...args: unknown[]) => Promise<unknown>)(...sendable));
      },
  });

  readonly #closed = new AbortController();
  readonly #opening: Promise<OpenOptions>;
  readonly #tools: WorkerClient<ToolsWorker>;
  readonly #view: Promise<Remote<SnapshotView>>;

  constructor(
    readonly id: string,
    {
      startShell,
      commandSeconds,
      variant,
      tools = startToolsWorker(),
      ...opening
    }: OpenRepositoryOptions = {},
  ) {
    this.variant = variant;
    this.historyOf = opening.historyOf;
    this.#tools = tools;
    this.#opening = this.#withContents(opening);
    this.sandbox = new SupervisedSandbox(startShell ?? (() => this.#startShell()), commandSeconds);
    this.#view = this.#opening.then((options) => tools.api.open(id, document.baseURI, options));
    this.ask((view) => view.fileCount())
      .then((count) => (this.fileCount = count))
      .then(() => this.#tools.died)
      .catch((error: unknown) => (this.problem = messageOf(error)));
  }

  ask<Result>(question: (view: Remote<SnapshotView>) => Promise<Result>): Promise<Result> {
    return this.#tools.call(() => this.#view.then(question));
  }

  treemap(width: number, height: number, folder?: string): Promise<TreemapCells> {
    return this.ask((view) => view.treemap(width, height, folder));
  }

  treemapCells(
    width: number,
    height: number,
    paths: readonly string[],
    folder?: string,
  ): Promise<TreemapCell[]> {
    return this.ask((view) => view.treemapCells(width, height, paths, folder));
  }

  close(): void {
    this.#closed.abort();
    this.#tools.end();
    this.sandbox.close();
  }

  async #withContents(options: OpenOptions): Promise<OpenOptions> {
    const { variant } = this;
    if (!variant || options.given) return options;
    const given = await startPairsWorker().callOnce(this.#closed.signal, (api) =>
      api.sideOf(variant, document.baseURI, { storesNothing: options.storesNothing }),
    );
    return { ...options, given };
  }

  #startShell(): ShellThread {
    const worker = startShellWorker();
    // After the tools worker, which by then has stored the snapshot.
    const shell = this.ask(async () => worker.api.open(this.id, document.baseURI, await this.#opening));
    return {
      ready: worker.call(() => shell).then(() => undefined),
      exec: (command) => worker.call(() => shell.then((opened) => opened.exec(command))),
      end: () => worker.end(),
    };
  }
}
