import { readFileSync } from 'node:fs';
import { readRepository } from '../../src/cli/repository.ts';
import { parseLabels, parseTasks } from '../../src/datasets/manifests.ts';
import { starterArchivePath } from '../../src/datasets/starter.ts';
import { SnapshotLookups } from '../../src/explorers/snapshot-lookups.ts';
import type { Workspace } from '../../src/explorers/workspace.ts';
import { createShell } from '../../src/shell/shell.ts';
import { testGraphHost } from './indexed-graph.ts';
import { SCRIPTS } from './scripts.ts';

export const STARTER_TASKS = parseTasks(readFileSync('datasets/starter/tasks.jsonl'));
export const STARTER_LABELS = parseLabels(readFileSync('datasets/starter/labels.jsonl'));

const workspaces = new Map<string, Promise<Workspace>>();

/** Kept, since a graph takes seconds to build. */
export function starterWorkspace(snapshotId: string): Promise<Workspace> {
  if (!workspaces.has(snapshotId)) workspaces.set(snapshotId, open(snapshotId));
  return workspaces.get(snapshotId)!;
}

async function open(snapshotId: string): Promise<Workspace> {
  const snapshot = await readRepository(`dist/site/${starterArchivePath(snapshotId)}`);
  const shell = createShell(snapshot);
  return {
    lookups: new SnapshotLookups(snapshot, testGraphHost()),
    sandbox: { exec: (command) => shell.exec(command), open: async () => undefined },
    scripts: SCRIPTS,
  };
}
