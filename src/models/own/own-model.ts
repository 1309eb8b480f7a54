import * as z from 'zod';
import type { Download } from '../source.ts';

/** Without a query, since that may hold a key. */
const addressSchema = z.url({ protocol: /^https?$/ }).regex(/^[^?#]*$/);

/** What is remembered of a model that the user added by its address. */
export const ownModelSchema = z.object({
  name: z.string().min(1),
  /** Absent if its host did not say. */
  bytes: z.number().optional(),
  contextTokens: z.int().positive(),
  url: addressSchema,
  /** Present for an MLC model. */
  libraryUrl: addressSchema.optional(),
});
export type OwnModel = z.infer<typeof ownModelSchema>;

export function downloadOf({ name, contextTokens, url, libraryUrl }: OwnModel): Download {
  return libraryUrl
    ? { kind: 'webllm', name, contextTokens, mirror: { url, libraryUrl } }
    : { kind: 'gguf-download', name, contextTokens, url };
}
