import { toJsonLines } from '../../src/datasets/json-lines.ts';

export const CLEAN_SHOP = {
  'lib/tax.js': `// Prices are rounded to whole cents.
export function addTax(price) {
  if (price > 0) return Math.round(price * 119) / 100;
  return 0;
}
`,
  'lib/cart.js': 'export const countItems = (cart) => cart.length;\n',
};

export const MESSY_SHOP = {
  ...CLEAN_SHOP,
  'lib/tax.js': `export function addTax(price) {
  const spare = 1;
  if (false) return -1;
  if (price > 0) return Math.round(price * 119) / 100;
  return 0;
}
`,
};

const TASKS = [
  ['shop-1', 'The tax on a price is rounded wrongly', 'lib/tax.js'],
  ['shop-2', 'The cart counts its items wrongly', 'lib/cart.js'],
  ['shop-3', 'addTax is a cent off', 'lib/tax.js'],
];

export const SHOP_DATASET = {
  'tasks.jsonl': toJsonLines(
    TASKS.map(([instance_id, problem_statement]) => ({
      instance_id,
      repo: 'acme/shop',
      problem_statement,
      base_commit: 'abc',
    })),
  ),
  'labels.jsonl': toJsonLines(TASKS.map(([instance_id, , gold]) => ({ instance_id, gold_files: [gold] }))),
};
