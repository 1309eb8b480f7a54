import { parquetMetadata, parquetReadObjects, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { messageOf } from '../../text/errors.ts';
import { fieldFinder, type CheckRowCount, type Table } from './table.ts';

/** Reads only the columns that are among `fields`. */
export async function readParquet(
  bytes: Uint8Array,
  fields: readonly string[],
  check?: CheckRowCount,
): Promise<Table> {
  const file = new Uint8Array(bytes).buffer;
  const metadata = await unlessDamaged(() => parquetMetadata(file));
  check?.(Number(metadata.num_rows));
  return unlessDamaged(async () => {
    const names = parquetSchema(metadata).children.map(({ element }) => element.name);
    const columns = names.filter(fieldFinder(fields));
    const rows = await parquetReadObjects({ file, metadata, columns, compressors });
    return {
      header: { place: 'The table', value: columns },
      rows: rows.map((value, at) => ({ place: `row ${at + 1}`, value })),
    };
  });
}

async function unlessDamaged<Result>(read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (cause) {
    throw new Error(`The Parquet file is damaged or cut short (${messageOf(cause)}).`, { cause });
  }
}
