import { deadCode } from './dead-code.ts';
import { deepNesting } from './deep-nesting.ts';
import { duplicateBlock } from './duplicate-block.ts';
import { duplicateString } from './duplicate-string.ts';
import { longFunction } from './long-function.ts';
import type { Rule } from './rule.ts';
import { unusedName } from './unused-name.ts';

export const RULES: readonly Rule[] = [
  deadCode,
  duplicateBlock,
  duplicateString,
  deepNesting,
  longFunction,
  unusedName,
];
