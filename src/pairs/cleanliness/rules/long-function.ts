import { nameOfFunction } from '../complexity.ts';
import { MAX_FUNCTION_LINES } from '../limits.ts';
import type { Rule } from './rule.ts';

export const longFunction: Rule = {
  name: 'long-function',
  label: 'Long functions',
  meaning: `A function with more than ${MAX_FUNCTION_LINES} lines of code.`,
  find: (file) =>
    file.functions.flatMap((at) => {
      const lines = file.linesIn(at);
      const message = `${nameOfFunction(at)} has ${lines} lines of code.`;
      return lines > MAX_FUNCTION_LINES ? [{ at, message }] : [];
    }),
};
