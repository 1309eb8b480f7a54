import type { Table } from 'dexie';
import type { Claim, Experiment } from '../experiments/experiment.ts';
import { randomId } from '../trace/random-id.ts';
import { database } from './database.ts';
import { EXPERIMENT_LOCK, heldLocks, locks } from './locks.ts';
import { deleteRun } from './runs.ts';

const RENEW_MS = 2000;
const LAPSE_MS = 10_000;

const { experiments, runs, events, results } = database;
const TABLES = [experiments, runs, events, results];

/** Stores something for the experiment and, in the same transaction, which run is going on now. */
export type ClaimedWrite = (run: Claim['run'], write: () => Promise<unknown>) => Promise<void>;

/** Another tab is in the way. */
export class BusyError extends Error {}

/**
 * Runs `work` as the only tab with this experiment. The browser drops a lock with its tab. Plain HTTP has
 * no locks, so there a claim lapses unless it is renewed; a tab that slept through that can write no more.
 */
export function whileClaimed(id: string, work: (write: ClaimedWrite) => Promise<void>): Promise<void> {
  const holder = randomId();
  const ifHeld = (change: (claim: Claim) => Promise<unknown>) =>
    database.transaction('rw', TABLES, async () => {
      const claim = (await experiments.get(id))?.claim;
      if (claim?.holder === holder) await change(claim);
      return claim?.holder === holder;
    });
  const renew = (run: Claim['run']) =>
    experiments.update(id, { claim: { holder, renewedAt: Date.now(), run } });

  return withLocks([id], async () => {
    await database.transaction('rw', TABLES, async () => {
      await clearLapsedClaim(id);
      await renew(undefined);
    });
    // A renewal that fails is made up for by the next write, which reports the fault.
    const keepAlive = () => void ifHeld(({ run }) => renew(run)).catch(() => undefined);
    const timer = locks ? undefined : setInterval(keepAlive, RENEW_MS);
    try {
      await work(async (run, write) => {
        const isHeld = await ifHeld(async (claim) => {
          await write();
          if (claim.run?.runId !== run?.runId) await dropIfUnfinished(claim);
          await renew(run);
        });
        if (!isHeld) throw new BusyError('Another tab has taken this experiment over.');
      });
    } finally {
      clearInterval(timer);
      await ifHeld((claim) => release(id, claim));
    }
  });
}

/** Changes experiments in one transaction, or refuses if any of them is running. */
export function whileIdle(
  ids: readonly string[],
  tables: Table[],
  change: () => Promise<void>,
): Promise<void> {
  return withLocks(ids, () =>
    database.transaction('rw', tables, async () => {
      for (const id of ids) await clearLapsedClaim(id);
      await change();
    }),
  );
}

/** Which of these experiments are going on now, in any tab. */
export async function runningAmong(all: readonly Experiment[]): Promise<Set<string>> {
  const locked = await heldLocks(EXPERIMENT_LOCK);
  const running = all.filter(({ id, claim }) => claim && (locked.includes(id) || standsInForLock(claim)));
  return new Set(running.map(({ id }) => id));
}

/** Refuses if any tab holds one of them. */
export async function withLocks([id, ...rest]: readonly string[], work: () => Promise<void>): Promise<void> {
  if (!locks || id === undefined) return work();
  await locks.request(EXPERIMENT_LOCK + id, { ifAvailable: true }, (lock) => {
    if (!lock) throw stillRunning();
    return withLocks(rest, work);
  });
}

async function clearLapsedClaim(id: string): Promise<void> {
  const claim = (await experiments.get(id))?.claim;
  if (!claim) return;
  if (standsInForLock(claim)) throw stillRunning();
  await release(id, claim);
}

async function release(id: string, claim: Claim): Promise<void> {
  await dropIfUnfinished(claim);
  await experiments.update(id, { claim: undefined });
}

/** A run that was cut short is done again from its start, so its trace goes. */
async function dropIfUnfinished({ run }: Claim): Promise<void> {
  if (run && (await results.where({ runId: run.runId }).count()) === 0) await deleteRun(run.runId);
}

function standsInForLock({ renewedAt }: Claim): boolean {
  return !locks && Math.abs(Date.now() - renewedAt) < LAPSE_MS;
}

function stillRunning(): Error {
  return new BusyError('The experiment is running. Pause it first, in the tab that runs it.');
}
