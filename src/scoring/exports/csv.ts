import Papa from 'papaparse';
import type { Estimate } from '../bootstrap.ts';
import { hasIntervals, qualityOf, type Comparison, type Standing } from '../comparison.ts';
import { COST_KEYS, COSTS } from '../costs.ts';
import { ALL_METRICS } from '../metrics.ts';

type CsvRow = Record<string, string | number | boolean | undefined>;

/** Text that a spreadsheet would run. Papa Parse's own pattern misses text with a line break in it. */
const FORMULA = /^[=+\-@\t\r]/;

/** One row for each explorer and measure, with scores as fractions. */
export function toCsv(comparison: Comparison, dataset: string): string {
  const { labels, repositories, reference, standings, view } = comparison;
  const scope = {
    dataset,
    tasks: labels.length,
    repositories,
    level: view.level ?? 'file',
    gate: view.gate ?? 'soft',
    top: view.top,
    keep_markdown: view.keepMarkdown ?? false,
  };
  const rows = standings.flatMap((standing) =>
    measuresOf(standing, hasIntervals(comparison)).map((measure) => ({
      explorer: standing.name,
      reference: reference.name,
      ...measure,
      mean_answer_size: standing.answerSize,
      repeats: standing.repeats,
      ...scope,
    })),
  );
  return csvOf(rows);
}

/** Text stays text in a spreadsheet, and a number has at most eight decimals. */
export function csvOf(rows: readonly CsvRow[]): string {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const data = rows.map((row) => columns.map((column) => rounded(row[column])));
  return `${Papa.unparse({ fields: columns, data }, { escapeFormulae: FORMULA })}\r\n`;
}

function measuresOf(standing: Standing, hasIntervals: boolean): CsvRow[] {
  const metrics = ALL_METRICS.filter(({ key }) => key in standing.quality).map((metric) => {
    const { mean, delta, retention, signs, spread } = qualityOf(standing, metric);
    return {
      measure: metric.key,
      unit: 'fraction',
      ...fieldsOf('mean', mean),
      ...fieldsOf('delta', delta),
      ...fieldsOf('retention', retention),
      ...fieldsOf('reduction', undefined),
      wins: signs.wins,
      losses: signs.losses,
      ties: signs.ties,
      sign_test_p: hasIntervals ? undefined : signs.p,
      lowest_repeat: spread?.[0],
      highest_repeat: spread?.[1],
    };
  });
  const costs = COST_KEYS.flatMap((key) => {
    const { mean, reduction } = standing.costs[key] ?? {};
    const fields = { ...fieldsOf('mean', mean), ...fieldsOf('reduction', reduction) };
    return mean ? { measure: key, unit: COSTS[key].unit, ...fields } : [];
  });
  return [...metrics, ...costs];
}

function fieldsOf(name: string, estimate: Estimate | undefined): CsvRow {
  return {
    [name]: estimate?.value,
    [`${name}_low`]: estimate?.paired?.[0],
    [`${name}_high`]: estimate?.paired?.[1],
    [`${name}_cluster_low`]: estimate?.clustered?.[0],
    [`${name}_cluster_high`]: estimate?.clustered?.[1],
  };
}

function rounded(cell: CsvRow[string]): CsvRow[string] {
  return typeof cell === 'number' ? Number(cell.toFixed(8)) : cell;
}
