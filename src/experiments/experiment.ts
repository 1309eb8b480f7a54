import type { Explorer } from '../explorers/explorer.ts';
import type { Settings } from '../explorers/settings.ts';
import type { ModelSpec } from '../models/model.ts';
import type { Result, ResultSet } from './results.ts';
import type { Selection } from './select-tasks.ts';

export const MAX_REPEATS = 100;

/** An explorer with its model and settings. An experiment may have one explorer in several setups. */
export interface Setup {
  explorer: string;
  /** Only the command line has this, for an explorer that is not built in. */
  definition?: Explorer;
  model?: ModelSpec;
  /** For a cascade's cheap explorer. A tab holds one model, so only the command line has this. */
  cheapModel?: ModelSpec;
  encoder?: ModelSpec;
  settings?: Settings;
  /** The variant of each task's snapshot that it explores, if not the snapshot itself. */
  variant?: string;
}

/** Explorers × snapshot variants × tasks × repeats. It has a result set for each explorer on each variant. */
export interface Experiment {
  id: string;
  /** Empty for tasks that were written for it. */
  datasetId: string;
  createdAt: string;
  name: string;
  taskCount: number;
  repeats: number;
  sample?: Selection['sample'];
  /** Its runs were made elsewhere, and are all that there will be. */
  isImported?: boolean;
  /** Set if Build made it, for one version of the saved explorer of this name. Build adds tasks to it. */
  versionOf?: string;
  /** Left by the tab that runs it, or by one that was closed while it did. */
  claim?: Claim;
}

export interface Claim {
  holder: string;
  /** Milliseconds since the epoch. */
  renewedAt: number;
  /** The run going on, whose trace is stored but has no result yet. */
  run?: RunPlace & { runId: string };
}

/** A run's place in the grid. */
export type RunPlace = Pick<Result, 'resultSetId' | 'taskId' | 'repeat'>;

/** A result set that an experiment fills. */
export type ExperimentSet = ResultSet & Setup;
