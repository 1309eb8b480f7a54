export interface Row<Value> {
  /** Where to look in the file, such as "line 3". */
  place: string;
  value: Value;
}

/** A file's rows as they were written, before any schema has seen them. */
export interface Table {
  rows: Row<unknown>[];
  /** Absent for JSON, where each row names its own fields. */
  header?: Row<string[]>;
  /** Whether every value is text, whatever it stands for. */
  isText?: boolean;
}

/** Told how many rows there are so far, so that it can throw before the rest are read. */
export type CheckRowCount = (count: number) => void;

/** Finds the field that a column is, however it is spelled: "Instance ID" is `instance_id`. */
export function fieldFinder(fields: readonly string[]): (column: string) => string | undefined {
  const bare = (name: string) => name.toLowerCase().replace(/[\s_-]/g, '');
  const byBareName = new Map(fields.map((field) => [bare(field), field]));
  return (column) => byBareName.get(bare(column));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Gives the line that an offset of `text` is on. Ask in rising order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let end = text.indexOf('\n');
  return (offset) => {
    for (; end !== -1 && end < offset; end = text.indexOf('\n', end + 1)) line++;
    return line;
  };
}
