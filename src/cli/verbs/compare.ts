import { Option, type Command } from 'commander';
import type { Label } from '../../datasets/manifests.ts';
import { categoriesOf, compare, inCategory } from '../../scoring/compare.ts';
import { type Comparison, type Contender } from '../../scoring/comparison.ts';
import { COST_KEYS, type CostKey } from '../../scoring/costs.ts';
import { toCsv } from '../../scoring/exports/csv.ts';
import { toJson } from '../../scoring/exports/json.ts';
import { toMarkdown, toPlainText } from '../../scoring/exports/text.ts';
import { GATE_KEYS, GATES, type GateKey } from '../../scoring/gates.ts';
import { DEFAULT_KEEP_PERCENT, type Question } from '../../scoring/handoff.ts';
import { ALL_METRICS, metricNamed, RESOLVED } from '../../scoring/metrics.ts';
import { notesOnDataset } from '../../scoring/notes.ts';
import { parsePriceTable } from '../../scoring/prices.ts';
import { formatCount } from '../../text/format.ts';
import { readContenders, shortName } from '../contenders.ts';
import { readAs } from '../files.ts';
import { numberBetween, wholeNumber } from '../option-values.ts';
import { repairsBeside } from '../repair-folder.ts';
import { addScoringOptions, readLabelled, type ScoringOptions } from '../scoring-options.ts';

interface CompareFlags extends ScoringOptions {
  reference: string;
  gate: GateKey;
  metric?: string;
  cost: CostKey;
  keep: number;
  category?: string;
  prices?: string;
  repairPrice?: number;
  csv?: boolean;
  markdown?: boolean;
}

export function addCompare(program: Command): void {
  const verb = program
    .command('compare')
    .description('set explorers against a reference, with intervals')
    .argument('<predictions...>', 'files of predictions, or folders that "run" wrote')
    .requiredOption('--reference <file>', 'the predictions that the others are set against');
  addScoringOptions(verb)
    .addOption(new Option('--csv', 'print every figure as CSV').conflicts(['json', 'markdown']))
    .addOption(new Option('--markdown', 'print the report as Markdown').conflicts('json'))
    .option('--category <name>', 'only the tasks whose label has this category')
    .optionsGroup('The handoff:')
    .addOption(new Option('--gate <gate>', 'how the ranking is handed on').choices(GATE_KEYS).default('soft'))
    .addOption(
      new Option('--metric <key>', 'the metric to report; hit@3, or f1 for a hard gate').choices(
        ALL_METRICS.map(({ key }) => key),
      ),
    )
    .addOption(new Option('--cost <cost>', 'the cost to report').choices(COST_KEYS).default('time'))
    .option(
      '--keep <percent>',
      'how much of the reference to keep',
      wholeNumber(1, 100),
      DEFAULT_KEEP_PERCENT,
    )
    .option('--prices <file>', 'a price table in place of the built-in one')
    .option(
      '--repair-price <usd>',
      "with --metric resolved, the repairer's mean price for one task",
      numberBetween(0),
    )
    .action(printComparison);
}

async function printComparison(paths: string[], options: CompareFlags): Promise<void> {
  const dataset = await readLabelled(options.labels);
  const { labels } = dataset;
  const contenders = await readContenders([options.reference, ...paths], dataset, options);
  const prices = options.prices === undefined ? undefined : await readAs(options.prices, parsePriceTable);
  for (const contender of contenders) checkAgainst(labels, contender);
  const withRepairs = options.metric === RESOLVED.key;
  if (options.repairPrice !== undefined && !withRepairs)
    throw new Error('--repair-price is only for --metric resolved.');
  if (withRepairs)
    for (const contender of contenders)
      contender.repairs = await repairsBeside(contender.path, options.repairPrice);

  const { level, top, keepMarkdown, gate, category, cost, keep: keepPercent } = options;
  const view = { level, top, keepMarkdown, gate };
  const comparison = compare(ofCategory(labels, category), contenders, '0', { view, prices, withRepairs });
  comparison.notes.unshift(...notesOnDataset(dataset));
  const question = { metric: metricNamed(options.metric ?? GATES[gate].metric), cost, keepPercent };
  process.stdout.write(written(comparison, question, options));
}

function written(comparison: Comparison, question: Question, options: CompareFlags): string {
  if (options.json) return `${JSON.stringify(toJson(comparison, question))}\n`;
  const dataset = [shortName(options.labels), options.category].filter(Boolean).join(', ');
  if (!options.csv) return (options.markdown ? toMarkdown : toPlainText)(comparison, question, dataset);
  // CSV has no place for them.
  for (const { text } of comparison.notes) console.error(text);
  return toCsv(comparison, dataset);
}

function checkAgainst(labels: readonly Label[], { name, predictions }: Contender): void {
  const labelled = new Set(labels.map(({ instance_id }) => instance_id));
  const strays = predictions.filter(({ instance_id }) => !labelled.has(instance_id)).length;
  if (strays === predictions.length)
    throw new Error(`${name} has no prediction for a labelled task. Is it of another dataset?`);
  if (strays > 0) console.error(`Ignored in ${name}: ${formatCount(strays, 'prediction')} with no label.`);
}

function ofCategory(labels: readonly Label[], category: string | undefined): readonly Label[] {
  const chosen = inCategory(labels, category);
  if (chosen.length > 0) return chosen;
  const known = categoriesOf(labels);
  const advice = known.length > 0 ? `Choose from ${known.join(', ')}.` : 'These labels have none.';
  throw new Error(`There is no category "${category ?? ''}". ${advice}`);
}
