import * as z from 'zod';
import type { Explorer } from './explorer.ts';
import type { Hints, Settings } from './settings.ts';

type Kind =
  | { kind: 'number'; min?: number; max?: number; isWhole: boolean }
  | { kind: 'boolean' | 'text' }
  | { kind: 'choice' | 'list'; options: string[] };

/** One setting of an explorer, as a form or a flag needs it. It is `settings[key]`, or `settings[group][key]`. */
export type Field = Kind & Hints & { key: string; group?: string; title: string; schema: z.ZodType };

export function fieldsOf({ config, stages }: Explorer): Field[] {
  return entriesOf(config).flatMap(([key, schema]): Field | Field[] => {
    const inner: unknown = schema instanceof z.ZodPrefault && schema.unwrap();
    if (inner instanceof z.ZodObject)
      return entriesOf(inner).map((entry) => ({ ...fieldOf(...entry), group: key }));
    const owner = [stages?.strong, stages?.cheap].find((stage) => stage?.config.shape[key] === schema);
    return { section: owner && `Settings of ${owner.name}`, ...fieldOf(key, schema) };
  });
}

/** Reads a config, or settings. */
export function valueOf({ key, group }: Field, values: Record<string, unknown>): unknown {
  return (group ? (values[group] as Settings | undefined) : values)?.[key];
}

/** A stage's own settings, such as its prompt, are left behind when another takes its place. */
export function withSetting(
  explorer: Explorer,
  settings: Settings,
  { key, group }: Field,
  value: unknown,
): Settings {
  if (!group) return { ...settings, [key]: value };
  const changed = { ...settings, [group]: { ...(settings[group] as Settings | undefined), [key]: value } };
  const [before, after] = [settings, changed].map((one) => configured(explorer, one).config.shape);
  return Object.fromEntries(
    Object.entries(changed).filter(([name]) => name === group || before?.[name] === after?.[name]),
  );
}

/** What a cascade needs depends on its stages, and what a script needs on its code. Any other explorer is as it is. */
export function configured(explorer: Explorer, settings: Settings = {}): Explorer {
  return explorer.with?.(settings) ?? explorer;
}

/** `edgeKinds` becomes "edge kinds". */
export function keyInWords(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

const entriesOf = ({ shape }: z.ZodObject) => Object.entries<z.ZodType>(shape);

function fieldOf(key: string, schema: z.ZodType): Field {
  const json = z.toJSONSchema(schema);
  const { title = keyInWords(key).replace(/./, (first) => first.toUpperCase()), description } = json;
  return { ...(schema.meta() as Hints | undefined), ...kindOf(key, json), key, title, description, schema };
}

function kindOf(key: string, json: z.core.JSONSchema.JSONSchema): Kind {
  const { type, minimum: min, maximum: max, exclusiveMinimum: above } = json;
  if (type === 'integer')
    return { kind: 'number', min: typeof above === 'number' ? above + 1 : min, max, isWhole: true };
  if (type === 'number') return { kind: 'number', min, max, isWhole: false };
  if (type === 'boolean') return { kind: 'boolean' };
  if (type === 'string')
    return json.enum ? { kind: 'choice', options: json.enum.map(String) } : { kind: 'text' };
  const options = (json.items as z.core.JSONSchema.JSONSchema | undefined)?.enum;
  if (options) return { kind: 'list', options: options.map(String) };
  throw new Error(
    `The setting "${key}" must be a number, a boolean, a string, an enum or a list of an enum.`,
  );
}
