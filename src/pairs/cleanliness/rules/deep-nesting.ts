import { isTernary } from '../kinds.ts';
import { MAX_NESTING } from '../limits.ts';
import type { Rule } from './rule.ts';

export const deepNesting: Rule = {
  name: 'deep-nesting',
  label: 'Deep nesting',
  meaning: `An if, loop, switch or catch inside ${MAX_NESTING} others. What is deeper still is not counted again.`,
  find: ({ flowBreaks }) =>
    flowBreaks
      .filter(({ node, nesting }) => nesting === MAX_NESTING && !isTernary(node))
      .map(({ node }) => ({ at: node, message: `This is nested ${MAX_NESTING + 1} deep.` })),
};
