import type { Message } from '../models/model.ts';

/** Joins a message not yet sent: chat templates want turns to alternate. */
export function tell(messages: Message[], text: string): void {
  const unsent = messages.at(-1)?.role === 'user' ? messages.pop() : undefined;
  messages.push({ role: 'user', content: unsent ? `${unsent.content}\n\n${text}` : text });
}

/** A call's output is numbered if its turn has other calls. `at` counts from 0. */
export function callReport(output: string, at: number, callCount: number): string {
  return callCount > 1 ? `Call ${at + 1}:\n${output}` : output;
}
