import * as z from 'zod';
import { EVIDENCE_KINDS } from '../search/scout/evidence/kinds.ts';
import { MAX_EMPHASIS, parseEmphasis } from '../search/scout/tuning.ts';
import { parseWeights, whyNotWeights } from '../search/scout/weights.ts';

/** What a user has changed about an explorer. `savedAs` is the name that they saved it under. */
export const settingsSchema = z.looseObject({ savedAs: z.string().optional() });
export type Settings = z.infer<typeof settingsSchema>;

/** All of an explorer's settings, checked, and with the defaults filled in. */
export type Config = Record<string, unknown>;

/** How a setting is shown, beyond what its type says. */
export interface Hints {
  title?: string;
  description?: string;
  /** In place of the usual control. A `textarea` is a `file` on the command line, and `none` is only a flag. */
  control?: 'textarea' | 'file' | 'script' | 'slider' | 'segmented' | 'none';
  /** The heading that it is folded under. */
  section?: string;
  /** For a list: a sentence for each option. */
  meanings?: Record<string, string>;
  /** For a list of what is switched off. The form ticks the others. */
  listsOff?: true;
  /** Completes "It does nothing…", if the other settings make it so. */
  idle?: (config: Config) => string | undefined;
}

export function setting<Schema extends z.ZodType>(schema: Schema, hints: Hints): Schema {
  return schema.meta({ ...hints });
}

export const DEFAULT_SEED = 1;
/** Engines take a 32-bit seed, and each step adds one to it. */
export const MAX_SEED = 2_000_000_000;

export const SAMPLING_SETTINGS = {
  temperature: setting(z.number().min(0).max(2).default(0.3), { description: '0 is the least random' }),
  seed: setting(z.int().min(0).max(MAX_SEED).default(DEFAULT_SEED), { description: 'Change to vary a run' }),
};

export const SCOUT_SETTINGS = {
  ignore: setting(z.array(z.enum(Object.keys(EVIDENCE_KINDS))).default([]), {
    title: 'Evidence',
    description: "Switch off some of scout's evidence to see what it is worth",
    section: 'What scout weighs',
    meanings: EVIDENCE_KINDS,
    listsOff: true,
  }),
  emphasis: setting(
    z
      .string()
      .refine(parseEmphasis, {
        error: `Expected KIND=FACTOR, such as stack=2,words=0.5. A factor is from 0 to ${MAX_EMPHASIS}, and the kinds are ${Object.keys(EVIDENCE_KINDS).join(', ')}.`,
      })
      .optional(),
    { description: 'How much each kind of evidence counts, such as stack=2,words=0.5', control: 'none' },
  ),
  weights: setting(
    z
      .string()
      .refine(parseWeights, { error: ({ input }) => whyNotWeights(String(input)) })
      .optional(),
    {
      title: 'Fitted weights',
      description: 'A file that "dowser fit" wrote, in place of the shipped weights',
      section: 'What scout weighs',
      control: 'file',
    },
  ),
};
