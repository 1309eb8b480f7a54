import { planRun } from '../../src/experiments/plan-run.ts';
import type { Settings } from '../../src/explorers/settings.ts';
import { runTask } from '../../src/experiments/run-task.ts';
import type { Explorer } from '../../src/explorers/explorer.ts';
import { explorerNamed } from '../../src/explorers/index.ts';
import { SnapshotLookups } from '../../src/explorers/snapshot-lookups.ts';
import type { Lookups } from '../../src/explorers/workspace.ts';
import type { Encoder } from '../../src/models/encoder.ts';
import type { Model, ModelRequest, ModelSpec, Reply } from '../../src/models/model.ts';
import { createShell } from '../../src/shell/shell.ts';
import { untilAborted } from '../../src/shell/until-aborted.ts';
import type { RunEvent } from '../../src/trace/events.ts';
import type { RunSpec } from '../../src/trace/spec.ts';
import { summarize } from '../../src/trace/summary.ts';
import { testGraphHost } from './indexed-graph.ts';
import { SCRIPTS } from './scripts.ts';
import { snapshotOf } from './snapshots.ts';

export const SHOP = {
  'lib/tax.py': 'def rate(country):\n    return VAT[country]\n',
  'lib/cart.py': 'from tax import rate\n\ndef total(items):\n    return sum(items)\n',
  'README.md': 'A shop.\n',
};

export const NEVER = new Promise<never>(() => undefined);

interface Script {
  replies?: (string | Reply | Error | Promise<never>)[];
  /** In place of `replies`. */
  model?: Model;
  /** Only named in the spec: both of a cascade's explorers get the same replies. */
  cheapModel?: ModelSpec;
  encoder?: Encoder;
  /** A built-in one's name, or any other. */
  explorer?: string | Explorer;
  settings?: Settings;
  issue?: string;
  files?: Record<string, string>;
  contextTokens?: number;
  signal?: AbortSignal;
  idle?: Model['idle'];
  editSpec?: (spec: RunSpec) => void;
  onEvent?: (event: RunEvent) => void;
  /** In place of the real one. */
  lookups?: Lookups;
}

/** The real loop and the real tools, with a model that gives set replies. */
export async function scriptedRun({ replies = [], issue = 'The VAT rate is wrong', ...script }: Script) {
  const requests: ModelRequest[] = [];
  const model: Model = script.model ?? {
    spec: { engine: 'endpoint', name: 'scripted', contextTokens: script.contextTokens ?? 8192 },
    idle: script.idle,
    async generate(request, options) {
      const next = replies[requests.push(request) - 1] ?? new Error('The script has run out.');
      const reply = await untilAborted(Promise.resolve(next), options?.signal);
      if (reply instanceof Error) throw reply;
      return typeof reply === 'string'
        ? { text: reply, finish: 'stop', usage: { inputTokens: 100, outputTokens: 10 } }
        : reply;
    },
  };

  const snapshot = snapshotOf(script.files ?? SHOP);
  const shell = createShell(snapshot);
  const { explorer = 'shell' } = script;
  const isBuiltIn = typeof explorer === 'string';
  const spec = planRun({
    task: { id: 'shop-1', repo: 'acme/shop', issue },
    snapshot: snapshot.id,
    explorer: isBuiltIn ? explorerNamed(explorer) : explorer,
    model: model.spec,
    cheapModel: script.cheapModel,
    encoder: script.encoder?.spec,
    settings: script.settings,
  });
  script.editSpec?.(spec);

  const events: RunEvent[] = [];
  await runTask(
    {
      spec,
      issue,
      models: { main: model, encoder: script.encoder },
      workspace: {
        lookups: script.lookups ?? new SnapshotLookups(snapshot, testGraphHost()),
        sandbox: { exec: (command) => shell.exec(command), open: async () => undefined },
        scripts: SCRIPTS,
      },
      signal: script.signal ?? new AbortController().signal,
      async emit(event) {
        events.push(event);
        script.onEvent?.(event);
      },
    },
    isBuiltIn ? undefined : explorer,
  );
  return { ...summarize(events), spec, events, requests };
}
