import * as z from 'zod';

// The grammar has a rule for each character of a string and each place in a list.
const MAX_LENGTH = 2000;
const MAX_ITEMS = 100;
const MAX_SCHEMA_LENGTH = 50_000;

const size = (most: number) => z.int().min(0).max(most).optional();
const words = z.array(z.string()).nonempty();

const nodeSchema = z.object({
  type: z.enum(['object', 'array', 'string', 'integer', 'boolean']).optional(),
  enum: words.optional(),
  anyOf: z.array(z.unknown()).nonempty().optional(),
  properties: z.record(z.string(), z.unknown()).default({}),
  items: z.unknown().optional(),
  minItems: size(MAX_ITEMS),
  maxItems: size(MAX_ITEMS),
  maxLength: size(MAX_LENGTH),
  minimum: z.int().optional(),
  maximum: z.int().optional(),
});

/**
 * The part of JSON Schema that a model can be held to. Zod's own reader would take patterns and references too,
 * and a guest's pattern must not run outside its sandbox.
 */
export function replySchemaOf(json: unknown): z.ZodType {
  if (JSON.stringify(json ?? null).length > MAX_SCHEMA_LENGTH) throw new Error('The schema is too long.');
  return schemaAt(json, 'schema');
}

function schemaAt(json: unknown, place: string): z.ZodType {
  const { data: node, error } = nodeSchema.safeParse(json);
  if (!node) {
    const { path = [], message = '' } = error.issues[0] ?? {};
    throw new Error(`"${[place, ...path].join('.')}" is wrong. ${message}.`);
  }
  if (node.enum) return z.enum(node.enum);
  if (node.anyOf) return z.union(node.anyOf.map((option, at) => schemaAt(option, `${place}.anyOf.${at}`)));
  switch (node.type) {
    case 'object': {
      const members = Object.entries(node.properties);
      return z.object(
        Object.fromEntries(members.map(([key, one]) => [key, schemaAt(one, `${place}.${key}`)])),
      );
    }
    case 'array':
      return z
        .array(schemaAt(node.items, `${place}.items`))
        .min(node.minItems ?? 0)
        .max(node.maxItems ?? Math.max(node.minItems ?? 0, 10));
    case 'string':
      return z.string().max(node.maxLength ?? 200);
    case 'integer':
      return z
        .int()
        .min(node.minimum ?? 0)
        .max(node.maximum ?? 1e6);
    case 'boolean':
      return z.boolean();
    case undefined:
      throw new Error(`"${place}" needs a "type", an "enum" or an "anyOf".`);
  }
}
