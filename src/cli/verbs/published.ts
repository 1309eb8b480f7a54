import type { Command } from 'commander';
import type { Label } from '../../datasets/manifests.ts';
import { loadPublished, withoutFitted } from '../../experiments/published/shipped.ts';
import { PUBLISHED, type PublishedBenchmark } from '../../experiments/published/sources.ts';
import { compare } from '../../scoring/compare.ts';
import type { Contender } from '../../scoring/comparison.ts';
import { formatBill } from '../../scoring/costs.ts';
import { aligned } from '../../scoring/exports/text.ts';
import { LEVELS, type Level } from '../../scoring/levels.ts';
import { metricNamed } from '../../scoring/metrics.ts';
import { formatPoints } from '../../scoring/wording.ts';
import { formatCount, formatNumber } from '../../text/format.ts';

const PRINTED = ['hit@1', 'hit@3', 'hit@5', 'mrr', 'acc@5'].map(metricNamed);

export function addPublished(program: Command): void {
  program
    .command('published')
    .description("print the published runs that come with Dowser, beside its own explorers'")
    .option('--json', 'print every metric as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const benchmarks = (await Promise.all(PUBLISHED.map(tablesOf))).flat();
      console.log(json ? JSON.stringify({ benchmarks }) : benchmarks.map(written).join('\n\n'));
    });
}

/** One table, or two where our explorers could be judged on only some of the tasks. */
async function tablesOf(benchmark: PublishedBenchmark): Promise<Table[]> {
  const { dataset, contenders } = await loadPublished(benchmark);
  const shared = tableOf(benchmark, withoutFitted(dataset.labels, contenders).labels, contenders);
  if (shared.n === dataset.labels.length) return [shared];
  const theirs = contenders.filter(({ explorer }) => !explorer);
  return [
    tableOf(benchmark, dataset.labels, theirs),
    { ...shared, name: `${benchmark.name}, the tasks that scout ran and was not fitted on` },
  ];
}

type Table = ReturnType<typeof tableOf>;

function tableOf(benchmark: PublishedBenchmark, labels: readonly Label[], contenders: Contender[]) {
  const at = (level: Level) =>
    compare(labels, contenders, contenders[0]?.id ?? '', { view: { level }, intervalsFor: [] });
  const byFile = at('file');
  const byLevel = benchmark.hasFunctions ? LEVELS.slice(1).map((level) => [level, at(level)] as const) : [];
  const metricsOf = ({ standings }: typeof byFile, place: number) =>
    Object.fromEntries(
      Object.entries(standings[place]?.quality ?? {}).map(([key, { mean }]) => [key, mean.value]),
    );
  return {
    name: benchmark.name,
    n: byFile.labels.length,
    credit: benchmark.credit,
    caveat: benchmark.caveat,
    systems: byFile.standings.map(({ id, name, answerSize, costs }, place) => ({
      id,
      name,
      metrics: metricsOf(byFile, place),
      ...Object.fromEntries(
        byLevel.map(([level, comparison]) => [`${level}_metrics`, metricsOf(comparison, place)]),
      ),
      mean_answer_size: answerSize,
      tokens: costs.tokens?.mean.value ?? null,
      price: costs.price?.mean.value ?? null,
    })),
  };
}

function written({ name, n, credit, caveat, systems }: Table): string {
  const rows = aligned([
    ['', ...PRINTED.map(({ label }) => label), 'Tokens', 'For 1,000 issues'],
    ...systems.map(({ name, metrics, tokens, price }) => [
      name,
      ...PRINTED.map(({ key }) => formatPoints(metrics[key] ?? 0)),
      tokens === null ? '–' : formatNumber(Math.round(tokens)),
      price === null ? '–' : formatBill(price),
    ]),
  ]);
  const hasPrices = systems.some(({ price }) => price);
  return [
    `${name}: ${formatCount(n, 'task')}`,
    ...rows.map((row) => row.join('  ')),
    ...(hasPrices ? ["A price is its authors' mean over all tasks."] : []),
    caveat,
    credit,
  ].join('\n');
}
