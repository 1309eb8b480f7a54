import { kind } from '../../cleanliness/kinds.ts';

export const isLoop = kind('for_statement for_in_statement while_statement do_statement');

export const isStructure = kind(`
  if_statement for_statement for_in_statement while_statement do_statement switch_statement`);
