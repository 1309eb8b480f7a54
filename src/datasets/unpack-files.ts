import { baseName } from '../snapshot/paths.ts';
import { isGzip } from '../snapshot/tar.ts';
import { isZip, readZip } from '../snapshot/zip.ts';
import { gunzipped, readAtMost } from '../text/bytes.ts';
import { MAX_TEXT_BYTES } from '../text/decode.ts';
import { MANIFEST_NAMES } from './manifests.ts';
import { TOO_MUCH_TEXT } from './tables/read-table.ts';

export interface DatasetFile {
  /** As errors name it. */
  name: string;
  bytes: Uint8Array;
  /** A folder's `tasks.jsonl` may come without labels. Any other file without patches has lost a column. */
  inFolder?: boolean;
}

const TABLE_NAME = /^[^.].*\.(jsonl?|ndjson|csv|tsv|parquet)(\.gz)?$/i;

/** The files of a folder that are its dataset: the manifests if it has them, or else every table, as shards. */
export function datasetPathsAmong(paths: readonly string[]): string[] {
  const manifests = paths.filter((path) => MANIFEST_NAMES.some((name) => name === baseName(path)));
  const hasTasks = manifests.some((path) => baseName(path) === 'tasks.jsonl');
  const chosen = hasTasks ? manifests : paths.filter((path) => TABLE_NAME.test(baseName(path)));
  if (chosen.length === 0)
    throw new Error('The folder holds no tasks.jsonl, and no JSON, CSV or Parquet file.');
  return chosen.sort();
}

/** A zip stands for a folder, and a gzip for the file in it. */
export async function unpacked(file: DatasetFile): Promise<DatasetFile[]> {
  if (isGzip(file.bytes)) return [{ ...file, bytes: await gunzip(file.bytes) }];
  if (!isZip(file.bytes)) return [file];
  const contents = readZip(file.bytes);
  if (contents.has('[Content_Types].xml') || contents.has('mimetype'))
    throw new Error('This is a workbook. Save its sheet as CSV, and import that.');
  const paths = datasetPathsAmong([...contents.keys()]);
  return [...contents]
    .filter(([path]) => paths.includes(path))
    .map(([path, bytes]) => ({ name: `${file.name}/${path}`, bytes, inFolder: true }));
}

async function gunzip(packed: Uint8Array): Promise<Uint8Array> {
  const stream = gunzipped(new Blob([new Uint8Array(packed)]));
  const bytes = await readAtMost(stream, MAX_TEXT_BYTES).catch((cause: unknown) => {
    throw new Error('The gzip file is damaged or cut short.', { cause });
  });
  if (!bytes) throw new Error(TOO_MUCH_TEXT);
  return bytes;
}
