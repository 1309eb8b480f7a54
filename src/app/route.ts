import { isLinkFragment } from '../share/link/fragment.ts';
import type { ExperimentRow } from '../store/database.ts';

/** What the Compare screen keeps in its address. `compare/choices.ts` reads it. */
export const COMPARE_KEYS = [
  'dataset',
  'tab',
  'category',
  'level',
  'hide',
  'reference',
  'metric',
  'cost',
  'gate',
  'top',
  'markdown',
  'keep',
  'recorded',
  'threshold',
  'cheap',
  'strong',
  'triggers',
  'budget',
  'quality',
  'fitted',
  'only',
  'open',
  'left',
  'right',
] as const;

const PAIRS_KEYS = ['part', 'paired', 'track', 'measure', 'outliers', 'trials', 'code'] as const;

/** What is on show. Explore and Graph share it, so both show one repository. Every part has a default. */
export interface RouteView extends Partial<
  Record<(typeof COMPARE_KEYS | typeof PAIRS_KEYS)[number], string>
> {
  /** A task's id, or `own`. */
  task?: string;
  /** The imported dataset that `task` is of. It is apart from `dataset`, which other screens change. */
  taskDataset?: string;
  /** The starter task on Try. It is apart from `task`, so that a look at Try closes nothing. */
  bug?: string;
  /** A page on GitHub, as `owner/name/issues/12`, and a commit. A browser that lacks the task fetches it by these. */
  github?: string;
  commit?: string;
  /** With `task=own`, the user's repository. */
  snapshot?: string;
  explorer?: string;
  run?: string;
  /** A path, or the id of a class or a function. */
  file?: string;
  entity?: string;
  /** Edge kinds, with commas between them. */
  edges?: string;
  hops?: string;
  /** A second run, shown beside `run`. */
  beside?: string;
  /** With `task=own`: Play offers a new game on the issue of `run`, in place of that run. */
  again?: string;
  /** The part of Build on show: `scores`, `scout`, or else one task. */
  pane?: string;
  experiment?: string;
  libraryTab?: string;
  /** Of the manual: a file's path without `docs/` and `.md`, and a heading in it. */
  page?: string;
  section?: string;
  /** The slides of a talk, in order, with commas between them. */
  slides?: string;
  /** Where a talk is. */
  slide?: string;
  step?: string;
}

/** The parts of the view that each screen keeps in its address. */
const KEYS = {
  try: ['bug'],
  explore: ['github', 'commit', 'taskDataset', 'task', 'snapshot', 'explorer', 'run', 'file'],
  build: ['taskDataset', 'task', 'snapshot', 'explorer', 'run', 'file', 'pane'],
  graph: ['taskDataset', 'task', 'snapshot', 'entity', 'edges', 'hops'],
  play: ['taskDataset', 'task', 'snapshot', 'run', 'again', 'beside', 'file'],
  experiments: ['dataset', 'experiment'],
  compare: COMPARE_KEYS,
  pairs: PAIRS_KEYS,
  library: ['libraryTab', 'dataset'],
  history: [],
  device: [],
  manual: ['page', 'section'],
  link: [],
  present: ['task', 'run', 'beside', 'slides', 'slide', 'step', ...COMPARE_KEYS],
} satisfies Record<string, readonly (keyof RouteView)[]>;

export type Screen = keyof typeof KEYS;

export const OWN_TASK = 'own';

/** The parts that go by another name in an address. */
const PARAMETERS: RouteView = { bug: 'task', taskDataset: 'dataset', libraryTab: 'shelf' };
const parameterFor = (key: keyof RouteView) => PARAMETERS[key] ?? key;

/**
 * Routes live in the fragment, so that any static host serves them from any folder. The view has each of
 * the screen's parts, set or not.
 */
export function parseRoute(hash: string): { screen: Screen; view: RouteView } {
  if (isLinkFragment(hash)) return { screen: 'link', view: {} };
  const [, name = '', query] = /^#\/([^?]*)(\?.*)?$/.exec(hash) ?? [];
  const screen = Object.hasOwn(KEYS, name) ? (name as Screen) : 'try';
  const parameters = new URLSearchParams(query);
  return {
    screen,
    view: Object.fromEntries(
      KEYS[screen].map((key) => [key, parameters.get(parameterFor(key)) ?? undefined]),
    ),
  };
}

export function isSameTask(a: RouteView, b: RouteView): boolean {
  return a.task === b.task && a.taskDataset === b.taskDataset && a.snapshot === b.snapshot;
}

export function hrefOf(screen: Screen, view: RouteView): string {
  const entries = KEYS[screen].flatMap((key) =>
    view[key] === undefined ? [] : [[parameterFor(key), view[key]]],
  );
  const query = new URLSearchParams(entries).toString().replace(/%2F|%3A|%2C/g, decodeURIComponent);
  return query ? `#/${screen}?${query}` : `#/${screen}`;
}

export function hrefOfExperiment({ id, datasetId, pairing }: ExperimentRow): string {
  return pairing
    ? hrefOf('pairs', { paired: id })
    : hrefOf('experiments', { dataset: datasetId, experiment: id });
}
