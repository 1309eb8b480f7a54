import { OutsideError } from '../endings.ts';
import type { Guest } from './guest.ts';
import type { Interpreter } from './interpreter.ts';

/** An interpreter on another thread. */
export interface ScriptThread {
  /** Rejects if the thread dies. */
  call<Result>(ask: (interpreter: RemoteInterpreter) => Promise<Result>): Promise<Result>;
  /** Says whether anything is waiting for it. */
  use?(isInUse: boolean): void;
  end(): void;
}

type RemoteInterpreter = {
  [Name in keyof Interpreter]: (
    ...args: Parameters<Interpreter[Name]>
  ) => Promise<Awaited<ReturnType<Interpreter[Name]>>>;
};

/** Gives each script a thread, since ending that is the one sure way to stop it. A quiet thread is used again. */
export class ScriptSandbox {
  readonly #resting: ScriptThread[] = [];

  constructor(private readonly startThread: () => ScriptThread) {}

  /** Has a thread ready, so that starting one is not timed as part of a run. */
  async open(): Promise<void> {
    this.#rest(await this.#take((interpreter) => interpreter.warmUp()));
  }

  async start(code: string): Promise<Guest> {
    const thread = await this.#take((interpreter) => interpreter.load(code));
    let isBusy = false;
    return {
      async send(line, msLeft) {
        isBusy = true;
        const reply = await thread.call((interpreter) => interpreter.send(line, msLeft));
        isBusy = false;
        return reply;
      },
      end: () => (isBusy ? thread.end() : this.#rest(thread)),
    };
  }

  async #take(ask: (interpreter: RemoteInterpreter) => Promise<void>): Promise<ScriptThread> {
    const thread = this.#resting.pop() ?? this.startThread();
    thread.use?.(true);
    try {
      await thread.call(ask);
      return thread;
    } catch (cause) {
      thread.end();
      throw new OutsideError('The sandbox for scripts could not be started. Check the connection.', {
        cause,
      });
    }
  }

  #rest(thread: ScriptThread): void {
    thread.use?.(false);
    this.#resting.push(thread);
  }
}
