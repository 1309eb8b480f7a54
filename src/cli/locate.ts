import { isDeepStrictEqual } from 'node:util';
import { planRun } from '../experiments/plan-run.ts';
import { runTask } from '../experiments/run-task.ts';
import { placesIn } from '../explorers/places.ts';
import { compileGlob } from '../shell/regex/glob.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { eventsOf, type RankedFile, type RunEvent, type Status } from '../trace/events.ts';
import type { RunSpec, Trigger } from '../trace/spec.ts';
import { summarize, type Cost } from '../trace/summary.ts';
import { cacheFolder } from './files.ts';
import { FolderStore, nodeGraphHost } from './graph-host.ts';
import type { ExplorerChoice, RepositoryOptions } from './options.ts';
import { followRepository, repositoryName } from './repository.ts';
import { NodeWorkspace } from './workspace.ts';

const MAX_FOLDER_CACHE_BYTES = 200e6;

export interface LocatedFile {
  path: string;
  /** The chance that the fix changes it, or `null` from an explorer that does not say. */
  probability: number | null;
  reasons: NonNullable<RankedFile['reasons']>;
  /** The likeliest class or function in it, with its first and last line. */
  entity?: string;
  line?: number;
  endLine?: number;
}

/** What `dowser locate --json` prints. */
export interface Located {
  status: Status;
  /** Why there is no answer. */
  message?: string;
  /** Best first, as are the classes and functions. */
  files: string[];
  entities: string[];
  /** The same files, with what is known of each. */
  ranking: LocatedFile[];
  snapshot: string;
  cost: Cost;
  /** The triggers that fired, if the explorer is a cascade. */
  escalated?: Trigger[];
}

export interface Question {
  issue: string;
  /** Folders, files or globs. With any, the rest of the repository is left out. */
  paths?: readonly string[];
  signal?: AbortSignal;
  onEvent?: (event: RunEvent, spec: RunSpec) => void;
}

/** Answers questions about the user's own repository, one at a time, as it is at each. Close it when done. */
export class Locator {
  readonly #read: () => Promise<Snapshot>;
  #workspace: NodeWorkspace | undefined;

  constructor(private readonly repository: RepositoryOptions) {
    const store = new FolderStore(cacheFolder('folders'), MAX_FOLDER_CACHE_BYTES);
    this.#read = followRepository(repository.repo, repository.commit, store);
  }

  /** The last one, with its graph, if nothing has changed. */
  async workspace(paths: readonly string[] = []): Promise<NodeWorkspace> {
    const snapshot = limitedTo(paths, await this.#read());
    const last = this.#workspace;
    if (last?.id === snapshot.id && isDeepStrictEqual(last.snapshot.history, snapshot.history)) return last;
    last?.close();
    const host = nodeGraphHost();
    // The graphs of a folder that is being edited would only crowd the cache.
    if (last) host.keepsGraph = false;
    return (this.#workspace = new NodeWorkspace(snapshot, undefined, host));
  }

  async locate(
    { issue, paths, signal = new AbortController().signal, onEvent }: Question,
    { explorer, settings, model, cheapModel, encoder }: ExplorerChoice,
  ): Promise<Located> {
    const workspace = await this.workspace(paths);
    // A model takes minutes, and the user may go on editing. So every file is read now.
    if (model ?? encoder) for (const { path } of workspace.snapshot.files) workspace.snapshot.bytes(path);

    const task = { id: 'own', repo: repositoryName(this.repository.repo), issue };
    const equipment = { model: model?.spec, cheapModel: cheapModel?.spec, encoder: encoder?.spec };
    const spec = planRun({ task, snapshot: workspace.id, explorer, settings, ...equipment });
    const events: RunEvent[] = [];
    function emit(event: RunEvent): Promise<void> {
      events.push(event);
      onEvent?.(event, spec);
      return Promise.resolve();
    }
    const models = { main: model, cheap: cheapModel, encoder };
    await runTask({ spec, issue, workspace, models, signal, emit }, explorer);
    return locatedIn(events, workspace);
  }

  close(): void {
    this.#workspace?.close();
  }
}

export function locateOnce(question: RepositoryOptions & Question, choice: ExplorerChoice): Promise<Located> {
  const locator = new Locator(question);
  return locator.locate(question, choice).finally(() => locator.close());
}

function limitedTo(paths: readonly string[], snapshot: Snapshot): Snapshot {
  if (paths.length === 0) return snapshot;
  const tests = paths.map((written) => {
    const path = written.normalize().replace(/^\.(\/|$)|\/$/g, '');
    // As in .gitignore, a glob with no slash holds at any depth.
    const pattern = /^[^/]*[*?][^/]*$/.test(path) ? `**/${path}` : path;
    const globs = [pattern, `${pattern}/**`].map((form) => compileGlob(form, { paths: true }));
    const test = (file: string) =>
      path === '' || `${file}/`.startsWith(`${path}/`) || globs.some((glob) => glob.test(file));
    if (snapshot.files.some((file) => test(file.path))) return test;
    throw new Error(`No file is at or under "${written}". A path starts from the top of the repository.`);
  });
  return snapshot.only((file) => tests.some((test) => test(file)));
}

async function locatedIn(events: RunEvent[], { id: snapshot, lookups }: NodeWorkspace): Promise<Located> {
  const { status, message, ranking, entities = [], cost } = summarize(events);
  const places = await placesIn({ ranking, entities }, lookups);
  return {
    status,
    message,
    files: ranking.map(({ path }) => path),
    entities: entities.map(({ id }) => id),
    ranking: ranking.map(({ path, probability = null, reasons = [] }) => {
      const place = places.get(path);
      return { path, probability, reasons, entity: place?.id, line: place?.start, endLine: place?.end };
    }),
    snapshot,
    cost,
    escalated: eventsOf(events, 'escalation')[0]?.reasons,
  };
}
