import * as z from 'zod';
import { untilAborted } from '../../shell/until-aborted.ts';
import { formatCount, formatNumber } from '../../text/format.ts';
import { parseJson } from '../../text/json.ts';
import type { Context } from '../context.ts';
import { clip } from '../cut-issue.ts';
import type { Outcome } from '../explorer.ts';
import { guestCalls, MistakeError } from './calls.ts';
import { outcomeOf } from './locations.ts';
import type { GuestLimits } from './script.ts';

/** Code that is not ours: a script in its sandbox, or an outside program. All that it has is lines of JSON. */
export interface Guest {
  /** Gives it a line, and resolves with its next one. It should stop by itself after `msLeft`. */
  send(line: string, msLeft: number): Promise<string>;
  /** Stops it at once, whatever it is doing. */
  end(): void;
}

/** Few enough that a link can hold them all. */
export const MAX_CALLS = 8000;
export const MAX_LINE_LENGTH = 20e6;
const MAX_MESSAGE_LENGTH = 500;
/** A script that stops by itself can say at which line. */
const GRACE_MS = 2000;

const messageSchema = z.union([
  z.object({ call: z.string(), args: z.array(z.unknown()).default([]) }),
  z.object({ error: z.string(), status: z.enum(['crashed', 'timeout']).default('crashed') }),
  z.strictObject({ locations: z.unknown() }),
]);

/** Answers a guest's calls on the context, one at a time and in order, until it gives its locations. */
export async function serveGuest(context: Context, guest: Guest, limits: GuestLimits): Promise<Outcome> {
  try {
    return await converse(context, guest, limits);
  } finally {
    guest.end();
  }
}

async function converse(
  context: Context,
  guest: Guest,
  { timeLimit, modelCalls }: GuestLimits,
): Promise<Outcome> {
  const calls = guestCalls(context);
  const outOfTime = `There was no answer within ${timeLimit} s. Does a loop never end?`;
  let deadline = context.elapsedMs() + timeLimit * 1000;
  let replies = 0;
  let next: object = { issue: context.issue };

  for (let count = 0; count <= MAX_CALLS; count++) {
    const line = await lineFrom(guest, next, deadline - context.elapsedMs(), context.signal);
    if (line === undefined) return { status: 'timeout', message: outOfTime };
    const message = messageSchema.safeParse(parseJson(line)).data;
    if (!message) return { status: 'crashed', message: notAMessage(line) };
    if ('error' in message) {
      const text = clip(message.error, MAX_MESSAGE_LENGTH);
      return { status: message.status, message: message.status === 'timeout' ? text + outOfTime : text };
    }
    if (!('call' in message)) return outcomeOf(message.locations, context);

    if (message.call === 'chat.ask' && ++replies > modelCalls)
      return {
        status: 'budget',
        message: `It asked the model more than ${formatCount(modelCalls, 'time')}.`,
      };
    const started = context.elapsedMs();
    next = await calls(message.call, message.args).then(
      (result) => ({ result: result ?? null }),
      (error: unknown) =>
        error instanceof MistakeError ? { error: error.message } : Promise.reject(error as Error),
    );
    if (['chat.ask', 'embed'].includes(message.call)) deadline += context.elapsedMs() - started;
  }
  const advice = 'Does a loop never end? To read many files in one call, use graph.sources(paths).';
  return { status: 'budget', message: `It made more than ${formatNumber(MAX_CALLS)} calls. ${advice}` };
}

/** `undefined` if the time runs out first. */
async function lineFrom(guest: Guest, message: object, msLeft: number, signal: AbortSignal) {
  if (msLeft <= 0) return undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<undefined>(
    (resolve) => (timer = setTimeout(() => resolve(undefined), msLeft + GRACE_MS)),
  );
  const line = Promise.race([guest.send(JSON.stringify(message), msLeft), late]);
  return untilAborted(line, signal).finally(() => clearTimeout(timer));
}

function notAMessage(line: string): string {
  return `Each line must be a JSON object with "call" or "locations", but it wrote ${JSON.stringify(clip(line, 100))}. Print anything else to standard error.`;
}
