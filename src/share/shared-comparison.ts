import * as z from 'zod';
import { labelSchema } from '../datasets/manifests.ts';
import type { Prediction } from '../datasets/predictions.ts';
import { repairSchema } from '../datasets/repairs.ts';
import { modelSpecSchema } from '../models/model.ts';
import { priceTableSchema } from '../scoring/prices.ts';
import { senderSchema } from './sender.ts';

const MAX_SETS = 200;

const name = z.string().max(1000);
const locations = z.array(z.string());
const cost = z.number().nonnegative().optional();

const predictionSchema = z.object({
  instance_id: z.string(),
  predicted_files: locations,
  predicted_modules: locations.optional(),
  predicted_functions: locations.optional(),
  first_file_confidence: z.number().min(0).max(1).optional(),
  file_probabilities: z.array(z.number()).optional(),
  missing_files: locations.optional(),
  answered_by: z.string().optional(),
  history_commits: cost,
  status: z.string().optional(),
  agent_ms: cost,
  input_tokens: cost,
  cached_tokens: cost,
  output_tokens: cost,
  reasoning_tokens: cost,
  total_tokens: cost,
}) satisfies z.ZodType<Prediction>;

/** Answers and costs, without steps. The reader scores them again. */
export const sharedComparisonSchema = z.object({
  kind: z.literal('comparison'),
  sender: senderSchema,
  title: name,
  dataset: z.string(),
  /** As the Compare screen's address has them. */
  choices: z.record(z.string(), z.string()),
  prices: priceTableSchema.optional(),
  taskIds: z.array(z.string()).min(1),
  /** For a reader who lacks the dataset. */
  labels: z.array(labelSchema.omit({ patch: true })).optional(),
  sets: z
    .array(
      z.object({
        id: z.string(),
        name,
        explorer: z.string().optional(),
        model: modelSpecSchema.optional(),
        /** An edited one, which a student hands in with its results. */
        prompt: z.string().optional(),
        /** A script, handed in likewise. */
        code: z.string().optional(),
        predictions: z.array(predictionSchema),
        repairs: z.array(repairSchema).optional(),
      }),
    )
    .min(1)
    .max(MAX_SETS)
    .refine((sets) => new Set(sets.map(({ id }) => id)).size === sets.length, 'two results have one id'),
});
export type SharedComparison = z.infer<typeof sharedComparisonSchema>;
