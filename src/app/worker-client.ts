import { wrap, type Remote } from 'comlink';
import { OutsideError } from '../explorers/endings.ts';
import { untilAborted } from '../shell/until-aborted.ts';

/** The page's side of a worker. */
export class WorkerClient<Api> {
  readonly api: Remote<Api>;
  /** Rejects if the worker dies. */
  readonly died: Promise<never>;

  /** `askToStop` is for a worker that must tidy up when it is cancelled, and so cannot simply be ended. */
  constructor(
    private readonly worker: Worker,
    private readonly askToStop?: (api: Remote<Api>) => unknown,
  ) {
    this.api = wrap<Api>(worker);
    this.died = new Promise((_, reject) => {
      worker.onerror = () =>
        reject(new OutsideError('A background worker stopped. Check the connection, and reload the page.'));
    });
  }

  /** Comlink waits for ever on a dead worker. This rejects instead. */
  call<Result>(ask: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    return Promise.race([ask(this.api), this.died]);
  }

  /** Makes one call, and ends the worker. Ending it early is what cancels the call, and undoes its open transaction. */
  async callOnce<Result>(signal: AbortSignal, ask: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    try {
      signal.throwIfAborted();
      signal.addEventListener('abort', () => this.askToStop?.(this.api));
      return await untilAborted(this.call(ask), this.askToStop ? undefined : signal);
    } finally {
      this.end();
    }
  }

  end(): void {
    this.worker.terminate();
  }
}
