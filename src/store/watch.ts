import { liveQuery, type Subscription } from 'dexie';
import { database } from './database.ts';

interface Watcher<Result> {
  next: (result: Result) => void;
  error: (error: unknown) => void;
}

/** Follows a query through changes from any tab. Dexie's `liveQuery` stays silent if storage cannot be opened. */
export function watch<Result>(query: () => Promise<Result>, watcher: Watcher<Result>): Subscription {
  const subscription = liveQuery(query).subscribe(watcher);
  database.open().catch(() => {
    // A query that has a way round storage, as one for a recorded run does, still gets its answer.
    if (!subscription.closed) query().then(watcher.next, watcher.error);
  });
  return subscription;
}
