import Papa from 'papaparse';
import { formatCount } from '../../text/format.ts';
import { fieldFinder, lineCounter, type CheckRowCount, type Row, type Table } from './table.ts';

const DELIMITERS = [',', ';', '\t', '|'];

/** How far down a header may be, below a title. */
const HEADER_LINES = 30;

/** Reads CSV or TSV. `undefined` if no line near the top is a header that names one of `fields`. */
export function readCsv(text: string, fields: readonly string[], check?: CheckRowCount): Table | undefined {
  const found = findHeader(text, fields);
  if (!found) return undefined;
  const { start, delimiter, columns } = found;
  const lineAt = lineCounter(text);
  const header = { place: `line ${lineAt(start)}`, value: columns };
  const rows: Row<unknown>[] = [];
  let rowStart = start;

  Papa.parse<string[]>(text.slice(start), {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }) {
      const place = `line ${lineAt(rowStart)}`;
      const cells = withoutCarriageReturn(data);
      rowStart = start + meta.cursor;
      if (errors.length > 0) throw new Error(`${place} starts a row with a stray or unclosed quote.`);
      // Joining files repeats the header.
      const isHeader = columns.every((column, at) => column === cells[at]?.trim());
      if (isHeader || cells.every(isBlank)) return;
      if (cells.length < columns.length || !cells.slice(columns.length).every(isBlank)) {
        throw new Error(
          `${place} has ${formatCount(cells.length, 'cell')}, but the header has ${columns.length}.`,
        );
      }
      rows.push({ place, value: Object.fromEntries(columns.map((column, at) => [column, cells[at]])) });
      check?.(rows.length);
    },
  });
  return { rows, header, isText: true };
}

/** The line and the delimiter that give the most fields. A title or a long cell would mislead a guess. */
function findHeader(text: string, fields: readonly string[]) {
  const fieldFor = fieldFinder(fields);
  let best: { start: number; delimiter: string; columns: string[]; known: number } | undefined;
  let start = 0;
  for (const line of text.split('\n', HEADER_LINES)) {
    if (/^\s*(\{|\[\s*(\{|$))/.test(line)) break;
    for (const delimiter of DELIMITERS) {
      const [cells = []] = Papa.parse<string[]>(line.trimEnd(), { delimiter }).data;
      const columns = cells.map((cell) => cell.trim());
      const known = columns.filter(fieldFor).length;
      if (columns.length > 1 && known > (best?.known ?? 0)) best = { start, delimiter, columns, known };
    }
    start += line.length + 1;
  }
  return best;
}

/** Rows are split at the line feed alone, since a file may mix its line ends. */
function withoutCarriageReturn(cells: string[]): string[] {
  return cells.with(-1, cells.at(-1)?.replace(/\r$/, '') ?? '');
}

function isBlank(cell: string): boolean {
  return cell.trim() === '';
}
