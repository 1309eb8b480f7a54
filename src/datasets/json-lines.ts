import { readTextTable } from './tables/read-table.ts';
import type { CheckRowCount, Row } from './tables/table.ts';
import { validateRows, type RowSchema } from './tables/validate.ts';

export type { Row, RowSchema };

/**
 * Reads JSON Lines as people save them: in any Unicode encoding, with any line ends, blank lines,
 * keys in another case, or as one JSON array or a CSV. The first bad row stops it, with its place.
 */
export function parseRows<Value>(
  source: Uint8Array | string,
  schema: RowSchema<Value>,
  check?: CheckRowCount,
): Row<Value>[] {
  return validateRows(readTextTable(source, Object.keys(schema.shape), check), schema);
}

export function toJsonLines(rows: readonly unknown[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}
