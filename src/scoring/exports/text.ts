import type { Comparison, Standing } from '../comparison.ts';
import { COSTS } from '../costs.ts';
import { frontierOf } from '../frontier.ts';
import { cheapestKeeping, type Question } from '../handoff.ts';
import { meaningAt, METRICS } from '../metrics.ts';
import { describeScope, intervalNames, overviewColumns, referenceColumns } from '../tables.ts';
import { remarksOn, verdictOn } from '../verdict.ts';

/** A table is rows of cells, with its headings first. */
type Block = { heading: string } | { paragraph: string } | { list: string[] } | { table: string[][] };

/** For a terminal. */
export function toPlainText(comparison: Comparison, question: Question, dataset: string): string {
  return written(blocksOf(comparison, question, dataset), (block) => {
    if ('table' in block) return aligned(block.table).map((row) => row.join('  ').trimEnd());
    if ('list' in block) return block.list.map((item) => `- ${item}`);
    return ['heading' in block ? block.heading : block.paragraph];
  });
}

export function toMarkdown(comparison: Comparison, question: Question, dataset: string): string {
  const level = comparison.view.level ?? 'file';
  const glossary = { list: METRICS.map((metric) => `${metric.label}: ${meaningAt(level, metric)}`) };
  return written([...blocksOf(comparison, question, dataset), glossary], (block) => {
    if ('heading' in block) return [`## ${escaped(block.heading)}`];
    if ('paragraph' in block) return [escaped(block.paragraph)];
    if ('list' in block) return block.list.map((item) => `- ${escaped(item)}`);
    const [headings = [], ...rows] = aligned(block.table.map((row) => row.map(escaped)));
    const rule = headings.map(({ length }, column) => (column === 0 ? '' : ':').padStart(length, '-'));
    return [headings, rule, ...rows].map((row) => `| ${row.join(' | ')} |`);
  });
}

function blocksOf(comparison: Comparison, question: Question, dataset: string): Block[] {
  const { reference, standings, notes, view } = comparison;
  const { metric, cost, keepPercent } = question;
  const { choice, reason } = cheapestKeeping(comparison, question);
  const frontier = frontierOf(comparison, question).map(({ name }) => name);
  const overview = overviewColumns(comparison);
  const findings = (standing: Standing) => [
    standing === reference ? 'The reference.' : verdictOn(standing, metric).sentence,
    ...remarksOn(standing, question),
  ];
  return [
    { heading: `${metric.label} on ${dataset}, against ${reference.name}` },
    {
      paragraph: `${describeScope(comparison)}. ${metric.label}: ${meaningAt(view.level ?? 'file', metric)}`,
    },
    { table: referenceTable(comparison, question) },
    { list: standings.map((standing) => `${standing.name}: ${findings(standing).join(' ')}`) },
    { heading: `The cheapest that keeps ${keepPercent}% of the reference` },
    { paragraph: choice ? `${choice.name}. ${reason}` : reason },
    frontier.length > 0 && {
      paragraph: `The frontier, cheapest first: ${frontier.join(', ')}. ${COSTS[cost].label}: ${COSTS[cost].meaning}`,
    },
    notes.length > 0 && { heading: 'Notes' },
    notes.length > 0 && { list: notes.map(({ text }) => text) },
    { heading: 'Every metric' },
    {
      table: [
        ['Explorer', ...overview.map(({ heading }) => heading)],
        ...standings.map((standing) => [standing.name, ...overview.map(({ cell }) => cell(standing).value)]),
      ],
    },
  ].filter((block) => block !== false);
}

/** Each explorer has a row of figures, and under it a row for each interval. */
function referenceTable(comparison: Comparison, question: Question): string[][] {
  const columns = referenceColumns(comparison, question);
  const names = intervalNames(comparison);
  const rows = comparison.standings.flatMap((standing) => {
    const cells = columns.map(({ cell }) => cell(standing));
    return [
      [standing.name, ...cells.map(({ value }) => value)],
      [`  ${names.paired}`, ...cells.map(({ paired }) => paired)],
      [`  ${names.clustered}`, ...cells.map(({ clustered }) => clustered)],
    ].filter((row) => row.slice(1).some(Boolean));
  });
  return [['Explorer', ...columns.map(({ heading }) => heading)], ...rows];
}

function written(blocks: Block[], linesOf: (block: Block) => string[]): string {
  return `${blocks.map((block) => linesOf(block).join('\n')).join('\n\n')}\n`;
}

/** Names to the left, and figures to the right. */
export function aligned(table: string[][]): string[][] {
  const widthOf = (column: number) => Math.max(...table.map((row) => row[column]?.length ?? 0));
  return table.map((row) =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(widthOf(0)) : cell.padStart(widthOf(column)))),
  );
}

/** Names come from files, and must stay text. */
function escaped(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~]/g, '\\$&').replace(/\s*[\r\n]\s*/g, ' ');
}
