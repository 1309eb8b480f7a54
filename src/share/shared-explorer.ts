import * as z from 'zod';
import { ownExplorerSchema } from '../experiments/own-explorer.ts';

export const sharedExplorerSchema = ownExplorerSchema.safeExtend({ kind: z.literal('explorer') });
export type SharedExplorer = z.infer<typeof sharedExplorerSchema>;
