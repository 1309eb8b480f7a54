import { parseJson } from '../../text/json.ts';
import { fieldFinder, isRecord, lineCounter, type CheckRowCount, type Row, type Table } from './table.ts';

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const STRING_OR_NAN = new RegExp(String.raw`${STRING}|\bNaN\b`, 'g');
const STRING_OR_CHARACTER = new RegExp(String.raw`${STRING}|\S`, 'g');

/** Lines above the first object that hold nothing of one, so that a broken first row is no title. */
const TITLE = /^(?:[^{}[\]"\n]*\n)+(?=[ \t]*[{[])/;

/** Reads JSON Lines, one array, indented objects in a row, or one object that holds the rows. */
export function readJson(source: string, fields: readonly string[], check?: CheckRowCount): Table {
  const text = source.replace(TITLE, (title) => title.replace(/[^\n]/g, ''));
  const rows: Row<unknown>[] = [];
  for (const row of /^\s*(\[|\{\s*\n)/.test(text) ? objectsIn(text) : linesOf(text)) {
    rows.push(row);
    check?.(rows.length);
  }
  const held = rows.length === 1 ? rowsHeldBy(rows[0]?.value, fields) : undefined;
  return { rows: held?.map((value, at) => ({ place: `item ${at + 1}`, value })) ?? rows };
}

function* linesOf(text: string): Generator<Row<unknown>> {
  const lineAt = lineCounter(text);
  // A byte-order mark, which joining files leaves behind, counts as white space.
  for (const { 0: line, index } of text.matchAll(/\S[^\n]*/g)) {
    const place = `line ${lineAt(index)}`;
    const value = parseValue(line.trimEnd());
    if (value === undefined) throw new Error(`${place} is not valid JSON. Expected one object per line.`);
    yield { place, value };
  }
}

/** Parses the objects one by one, because `JSON.parse` does not say on which line an array is broken. */
function* objectsIn(text: string): Generator<Row<unknown>> {
  const lineAt = lineCounter(text);
  let [item, start, braces, brackets] = [1, 0, 0, 0];
  const placeOfRow = () => `item ${item} (line ${lineAt(start)})`;

  for (const { 0: token, index } of text.matchAll(STRING_OR_CHARACTER)) {
    if (braces === 0) start = index;
    if (token === '{') braces++;
    else if (braces === 0 && token === '[') brackets++;
    else if (braces === 0 && token === ']') brackets--;
    else if (braces === 0 && token !== ',') throw new Error(`${placeOfRow()} is not a JSON object.`);
    else if (token === '}' && --braces === 0) {
      const value = parseValue(text.slice(start, index + 1));
      if (value === undefined) throw new Error(`${placeOfRow()} is not valid JSON.`);
      yield { place: placeOfRow(), value };
      item++;
    }
  }
  if (braces > 0) throw new Error(`${placeOfRow()} is not valid JSON.`);
  if (brackets > 0) throw new Error(`The JSON array is cut short at line ${lineAt(start)}.`);
}

/** Python writes a missing number as `NaN`, which is not JSON. Strings are matched only to be passed over. */
function parseValue(json: string): unknown {
  return (
    parseJson(json) ?? parseJson(json.replace(STRING_OR_NAN, (token) => (token === 'NaN' ? 'null' : token)))
  );
}

/** The rows of `{"data": [row]}`, of `{id: row}`, or of `{column: {index: cell}}`, which pandas writes. */
function rowsHeldBy(whole: unknown, fields: readonly string[]): unknown[] | undefined {
  if (!isRecord(whole)) return undefined;
  const values = Object.values(whole);
  const namesFields = Object.keys(whole).some(fieldFinder(fields));
  if (values.length === 0) return undefined;
  if (values.every(isRecord)) {
    if (!namesFields) return values;
    return Object.keys(values[0] ?? {}).map((index) =>
      Object.fromEntries(Object.keys(whole).map((column, at) => [column, values[at]?.[index]])),
    );
  }
  const [list, ...others] = values.filter(
    (value): value is unknown[] => Array.isArray(value) && value.some(isRecord),
  );
  return namesFields || others.length > 0 ? undefined : list;
}
