import { messageOf } from '../text/errors.ts';
import type { Status } from '../trace/events.ts';

/** How a run or a sample ended without an answer. */
export interface Ending {
  status: Exclude<Status, 'answered'>;
  message?: string;
}

/** Nothing broke, but the explorer has no answer to give. */
export class NoAnswerError extends Error {}

export function endingFor(error: unknown): Ending {
  if (error instanceof NoAnswerError) return { status: 'invalid', message: error.message };
  const name = error instanceof Error ? error.name : '';
  if (name === 'AbortError') return { status: 'cancelled' };
  if (name === 'TimeoutError') return { status: 'timeout', message: 'The time ran out before an answer.' };
  if (name === 'ContextFullError')
    return { status: 'budget', message: "The model's context filled up before an answer." };
  return { status: 'failed', message: messageOf(error) };
}
