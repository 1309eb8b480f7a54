import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { importFiles } from '../../../src/datasets/import-files.ts';
import { toJsonLines } from '../../../src/datasets/json-lines.ts';
import { manifestFiles, parseLabels } from '../../../src/datasets/manifests.ts';
import { parsePredictions } from '../../../src/datasets/predictions.ts';
import { ADDING_PATCH, benchmarkRow, parquetOf, patchOf } from '../../support/benchmarks.ts';
import { encode } from '../../support/snapshots.ts';

function read(files: Record<string, string | Uint8Array>, inFolder = false) {
  return importFiles(
    Object.entries(files).map(([name, bytes]) => ({ name, bytes: encode(bytes), inFolder })),
  );
}

const csvOf = (rows: object[], delimiter = ',', newline = '\n') =>
  Papa.unparse(rows, { delimiter, newline }) + newline;

const ROWS = [
  benchmarkRow('a'),
  benchmarkRow('b', { problem_statement: 'Typed\r\non Windows' }),
  benchmarkRow('c', { patch: '' }),
];
const JSONL = toJsonLines(ROWS);
const CSV = csvOf(ROWS);
const COLUMNS = Object.keys(ROWS[0]);
const PARQUET = parquetOf(ROWS);

/** One frame with one uncompressed block, which is the least that zstd allows. */
function zstdFrameOf(bytes: Uint8Array) {
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0, 0, 0, 0]);
  head.writeUInt32LE(bytes.length, 5);
  head.writeUIntLE((bytes.length << 3) | 1, 9, 3);
  return Buffer.concat([head, bytes]);
}

describe('a benchmark', () => {
  it.each(
    Object.entries({
      'JSON under a title': `# Our tasks\n\n${JSONL}`,
      'JSON with NaN in an array': JSON.stringify(ROWS).replaceAll('{"inst', '{"hints": NaN, "inst'),
      'indented objects in a row': ROWS.map((row) => JSON.stringify(row, null, 2)).join('\n'),
      'an object around the rows': JSON.stringify({ version: 1, data: ROWS }),
      'an object by id': JSON.stringify(Object.fromEntries(ROWS.map((row) => [row.instance_id, row]))),
      "pandas' JSON by column": JSON.stringify(
        Object.fromEntries(COLUMNS.map((name) => [name, { ...ROWS.map((row) => row[name]) }])),
      ),
      'gzipped JSON': gzipSync(JSONL),
      CSV: CSV,
      'CSV with CRLF after each row': csvOf(ROWS, ',', '\r\n'),
      'CSV with CRLF in its cells too': CSV.replaceAll('\n', '\r\n'),
      'CSV with CR after each row': csvOf(ROWS, ',', '\r'),
      'CSV with mixed line ends': CSV.replace('\n', '\r\n'),
      'semicolons, a mark and a hint': `\ufeffsep=;\r\n${csvOf(ROWS, ';', '\r\n')}`,
      'UTF-16 with tabs': Buffer.from(`\ufeff${csvOf(ROWS, '\t', '\r\n')}`, 'utf16le'),
      'title and blank rows': `"Tasks; by repo",,,,\n,,,,\n\n${CSV},,,,\n\n`,
      'other spellings of the header': CSV.replace(
        /.*/,
        'Instance ID, REPO ,baseCommit,Problem-Statement,Patch',
      ),
      "pandas' index column": csvOf(ROWS.map((row, at) => ({ '': at, ...row }))),
      'two CSV files joined': csvOf(ROWS.slice(0, 1)) + csvOf(ROWS.slice(1)),
      'Parquet with snappy': PARQUET,
      'Parquet with gzip': parquetOf(ROWS, {
        codec: 'GZIP',
        compressors: { GZIP: (bytes) => gzipSync(bytes) },
      }),
      'Parquet with zstd': parquetOf(ROWS, { codec: 'ZSTD', compressors: { ZSTD: zstdFrameOf } }),
    }),
  )('reads the same as %s, whatever its name', async (_, contents) => {
    expect(await read({ 'a.jsonl': contents })).toEqual(await read({ 'a.jsonl': JSONL }));
  });

  it('reads the same from shards in several formats', async () => {
    const shards = { 0: parquetOf([ROWS[0]]), 1: csvOf([ROWS[1]]), 2: toJsonLines([ROWS[2]]), 3: '' };
    expect(await read(shards)).toEqual(await read({ 'a.jsonl': JSONL }));
  });

  it('keeps any issue whole through CSV', async () => {
    const issues = fc.array(fc.constantFrom('"', ',', ';', '\t', '\n', '\r\n', 'patch', '{', 'é', ' '), {
      maxLength: 12,
    });
    const property = fc.asyncProperty(
      issues,
      fc.constantFrom(',', ';', '\t'),
      fc.boolean(),
      async (pieces, delimiter, isConverted) => {
        const issue = `x${pieces.join('')}`;
        const csv = csvOf([benchmarkRow('a', { problem_statement: issue })], delimiter);
        const { tasks } = await read({ a: isConverted ? csv.replaceAll('\n', '\r\n') : csv });
        expect(tasks[0].problem_statement).toBe(issue);
      },
    );
    await fc.assert(property, { seed: 1 });
  });

  const withoutPatch = ROWS.map((row) => Object.fromEntries(Object.entries(row).slice(0, -1)));
  it.each<[string, string | Uint8Array]>([
    ['line 3 has no "patch" column', `Tasks\n\n${csvOf(withoutPatch)}`],
    ['line 1 has no "patch"', toJsonLines(withoutPatch)],
    ['The table has no "patch" column', parquetOf(withoutPatch)],
    ['line 1 has more than one "repo" column', csvOf(ROWS.map((row) => ({ ...row, Repo: 'x' })))],
    ['line 10 has no "instance_id"', CSV.replace('\nb,', '\n,')],
    ['line 10 has 6 cells, but the header has 5', CSV.replace('\nb,', '\nb,b,')],
    ['line 10 has 4 cells, but the header has 5', CSV.replace('\nb,', '\n')],
    ['line 10 starts a row with a stray or unclosed quote', CSV.slice(0, CSV.indexOf('Windows'))],
    ['line 10 repeats the id "a" of line 2', CSV.replace('\nb,', '\na,')],
    ['row 3 repeats the id "a" of row 1', parquetOf([ROWS[0], ROWS[1], ROWS[0]])],
    ['line 1 is not valid JSON', JSONL.slice(1)],
    ['item 2 (line 9) is not valid JSON', JSON.stringify(ROWS, null, 2).replace('"b",', '"b"')],
    ['The JSON array is cut short at line 22', JSON.stringify(ROWS, null, 2).replace(/\n]$/, ',')],
    ['The Parquet file is damaged or cut short', PARQUET.subarray(0, -20)],
    ['The gzip file is damaged or cut short', gzipSync(JSONL).subarray(0, -20)],
    ['This is a workbook', zipSync({ '[Content_Types].xml': encode('') })],
    ['This is not a text file', new Uint8Array([1, 0, 0, 2, 0])],
    ['The file holds no tasks', COLUMNS.join()],
  ])('is refused: %s', async (message, contents) => {
    await expect(read({ 'tasks.csv': contents })).rejects.toThrow(`tasks.csv: ${message}`);
  });

  it('is refused if two shards have an id in common', async () => {
    await expect(read({ one: JSONL, two: CSV })).rejects.toThrow(
      'line 2 of two repeats the id "a" of line 1 of one',
    );
  });
});

describe("a benchmark's own labels", () => {
  const edit_functions = ['tax.py:Tax.rate', "it's.py:f"];
  const row = benchmarkRow('a', {
    patch: patchOf('tax.py') + patchOf('notes.rst'),
    edit_functions,
    category: 'Bug Report',
  });
  const label = {
    instance_id: 'a',
    repo: 'acme/shop',
    gold_files: ['tax.py', "it's.py"],
    gold_functions: edit_functions,
    category: 'Bug Report',
    patch: row.patch,
  };

  it.each([
    JSON.stringify(edit_functions),
    `['tax.py:Tax.rate', "it's.py:f"]`,
    `['tax.py:Tax.rate'\n 'it\\'s.py:f']`,
    "tax.py:Tax.rate; it's.py:f",
  ])('are read from the cell %j', async (cell) => {
    expect((await read({ a: csvOf([{ ...row, edit_functions: cell }]) })).labels).toEqual([label]);
  });

  it('are refused where NumPy has left some out', async () => {
    const cut = csvOf([{ ...row, edit_functions: "['a.py:f' ... 'z.py:g']" }]);
    await expect(read({ a: cut })).rejects.toThrow('line 2 has a bad "edit_functions"');
  });

  it('keep a task that its patch would exclude', async () => {
    expect(await read({ a: toJsonLines([{ ...row, patch: ADDING_PATCH }]) })).toMatchObject({
      labels: [{ ...label, patch: ADDING_PATCH }],
      excluded: [],
    });
  });

  it('leave the files to the patch in a benchmark without categories', async () => {
    const { labels } = await read({ a: toJsonLines([{ ...row, category: undefined }]) });
    expect(labels[0].gold_files).toEqual(['tax.py', 'notes.rst']);
  });
});

describe('our own manifests', async () => {
  const { tasks, labels, excluded } = await read({ a: JSONL });
  const files = manifestFiles({ tasks, labels, excluded });

  it('come back whole, loose or zipped', async () => {
    const zip = zipSync(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`set/${name}`, encode(text)])),
    );
    for (const given of [files, { zip }])
      expect(await read(given)).toEqual({ tasks, labels, excluded, patches: new Map() });
  });

  it('may lack labels only as a folder', async () => {
    const alone = { 'tasks.jsonl': files['tasks.jsonl'] };
    expect(await read(alone, true)).toMatchObject({ tasks, labels: [] });
    await expect(read(alone)).rejects.toThrow('line 1 has no "patch"');
  });

  it('exclude a task that has no label', async () => {
    expect(await read({ a: files['tasks.jsonl'], b: toJsonLines([labels[1]]) })).toMatchObject({
      tasks: [tasks[1]],
      excluded: [{ instance_id: 'a', reason: 'It has no label.' }],
    });
  });

  it('are refused without tasks, or with the labels of others', async () => {
    const other = toJsonLines([{ ...labels[0], instance_id: 'z' }]);
    await expect(read({ other })).rejects.toThrow('Choose tasks.jsonl as well');
    await expect(read({ other, a: files['tasks.jsonl'] })).rejects.toThrow('labels are for other tasks');
  });
});

it('reads labels and predictions from CSV', () => {
  expect(parseLabels("Instance ID;Gold Files;category\na;['a.py', 'b.py'];\n")).toEqual([
    { instance_id: 'a', gold_files: ['a.py', 'b.py'] },
  ]);
  const csv = "instance_id;found_files;agent_ms;input_tokens\na;[['a.py'], ['b.py']];12,5;300.0\nb;[];NaN;\n";
  expect(parsePredictions(csv)).toEqual([
    { instance_id: 'a', predicted_files: ['a.py', 'b.py'], agent_ms: 12.5, input_tokens: 300 },
    { instance_id: 'b', predicted_files: [] },
  ]);
  expect(() => parsePredictions(csv.replace('300.0', '1,300'))).toThrow('line 2 has a bad "input_tokens"');
});

it('reads a cost that JSON holds as text, and quotes one that it cannot use', () => {
  const costing = (agent_ms: unknown) =>
    parsePredictions(toJsonLines([{ instance_id: 'a', predicted_files: [], agent_ms }]));
  expect(costing('12.5')).toMatchObject([{ agent_ms: 12.5 }]);
  expect(() => costing('12 s')).toThrow('line 1 has a bad "agent_ms", "12 s"');
});
