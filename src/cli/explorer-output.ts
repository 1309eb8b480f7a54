import { isDeepStrictEqual } from 'node:util';
import type { Setup } from '../experiments/experiment.ts';
import { specOf, type GridRun } from '../experiments/grid.ts';
import { fingerprintOf, methodOfRun } from '../experiments/method.ts';
import { traceLine, type TraceLine } from '../experiments/result-lines.ts';
import { cellOf } from '../experiments/results.ts';
import { findExplorer } from '../explorers/index.ts';
import type { Encoder } from '../models/encoder.ts';
import type { Model } from '../models/model.ts';
import { summarize, type RunSummary } from '../trace/summary.ts';
import type { Task } from '../trace/task.ts';
import type { Trace } from '../trace/trace.ts';
import type { ExplorerChoice } from './options.ts';
import { ResultsFolder } from './results-folder.ts';

/** One explorer of `dowser run`: its setup, its folder, and what it has finished. */
export class ExplorerOutput implements Setup {
  readonly explorer;
  readonly definition;
  readonly model;
  readonly cheapModel;
  readonly encoder;
  readonly settings;
  readonly client: Model | undefined;
  readonly cheapClient: Model | undefined;
  readonly encoderClient: Encoder | undefined;
  readonly folder: ResultsFolder;
  readonly #finished = new Map<string, RunSummary>();

  constructor(
    readonly name: string,
    { explorer, model, cheapModel, encoder, settings }: ExplorerChoice,
    path: string,
  ) {
    this.explorer = explorer.name;
    this.definition = findExplorer(explorer.name) ? undefined : explorer;
    this.model = model?.spec;
    this.cheapModel = cheapModel?.spec;
    this.encoder = encoder?.spec;
    this.settings = settings;
    this.client = model;
    this.cheapClient = cheapModel;
    this.encoderClient = encoder;
    this.folder = new ResultsFolder(path);
  }

  summaryOf({ task, repeat }: GridRun): RunSummary | undefined {
    return this.#finished.get(cellOf({ taskId: task.instance_id, repeat }));
  }

  /** The folder's runs, which must be ones that this setup would do. */
  async readEarlier(dataset: { id?: string; tasks: readonly Task[] }): Promise<TraceLine[]> {
    const tasks = new Map(dataset.tasks.map((task) => [task.instance_id, task]));
    const isOurs = ({ spec, repeat = 0 }: TraceLine) => {
      const task = tasks.get(spec.task.id);
      const planned =
        task && specOf({ setup: this, task, repeat }, task.snapshot ?? spec.snapshot, dataset.id);
      return planned && isDeepStrictEqual(comparable(spec), comparable(planned));
    };
    const earlier = await this.folder.read();
    if (earlier.every(isOurs)) return earlier;
    throw new Error(
      `${this.folder.path} holds runs of other tasks or with other settings. Choose another --out.`,
    );
  }

  async resumeFrom(lines: readonly TraceLine[]): Promise<void> {
    await this.folder.resetTo(lines);
    for (const line of lines) this.#note(line);
  }

  async add(trace: Trace, repeat: number): Promise<void> {
    const line = traceLine(trace, repeat);
    await this.folder.add(line);
    this.#note(line);
  }

  #note({ spec, events, repeat = 0 }: TraceLine): void {
    this.#finished.set(cellOf({ taskId: spec.task.id, repeat }), summarize(events));
  }
}

/** A folder's id changes when it gains tasks or labels, and runs of the same issue are still good then. */
function comparable(spec: Trace['spec']): unknown {
  const task = 'issue' in spec.task ? { ...spec.task, dataset: undefined } : spec.task;
  return JSON.parse(JSON.stringify([task, spec.snapshot, fingerprintOf(methodOfRun(spec, 0))]));
}
