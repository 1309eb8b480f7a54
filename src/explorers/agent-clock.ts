import type { RunEvent } from '../trace/events.ts';

/** Measures agent time. Saving the trace is our cost, not the explorer's, so the clock stops for it. */
export class AgentClock {
  #started: number;

  constructor(
    private readonly save: (event: RunEvent) => Promise<void>,
    earlierMs = 0,
  ) {
    this.#started = performance.now() - earlierMs;
  }

  get ms(): number {
    return performance.now() - this.#started;
  }

  readonly emit = async (event: RunEvent): Promise<void> => {
    const paused = performance.now();
    await this.save(event);
    this.#started += performance.now() - paused;
  };
}
