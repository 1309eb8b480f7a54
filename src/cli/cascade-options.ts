import { InvalidArgumentError, type Command } from 'commander';
import type { CascadeSettings } from '../experiments/plan-run.ts';
import { DEFAULT_CASCADE, STAGES } from '../explorers/index.ts';
import { TRIGGERS, type Trigger } from '../trace/spec.ts';
import { nameAndModel, numberUpTo, someOf } from './option-values.ts';

interface Stage {
  name: string;
  model?: string;
}

export interface CascadeOptions {
  cheap?: Stage;
  strong?: Stage;
  cheapEndpoint?: string;
  threshold?: number;
  triggers?: Trigger[];
}

export const NO_CASCADE_OPTIONS: Record<keyof CascadeOptions, undefined> = {
  cheap: undefined,
  strong: undefined,
  cheapEndpoint: undefined,
  threshold: undefined,
  triggers: undefined,
};

export function addCascadeOptions(verb: Command): Command {
  const { cheap, strong, threshold } = DEFAULT_CASCADE;
  return verb
    .optionsGroup('For cascade:')
    .option('--cheap <name>', `the first explorer, as NAME or NAME@MODEL (default: ${cheap})`, stage)
    .option('--strong <name>', `the one that it escalates to (default: ${strong})`, stage)
    .option('--cheap-endpoint <url>', "the cheap explorer's server, if it is not --endpoint")
    .option('--threshold <c>', `escalate below this confidence (default: ${threshold})`, numberUpTo(1))
    .option(
      '--triggers <names>',
      `when to escalate, of ${TRIGGERS.join(',')} (default: all)`,
      someOf(TRIGGERS),
    );
}

function stage(text: string): Stage {
  const { name, model } = nameAndModel(text);
  const explorer = STAGES.find((explorer) => explorer.name === name);
  if (!explorer)
    throw new InvalidArgumentError(`Expected one of ${STAGES.map(({ name }) => name).join(', ')}.`);
  if (model && !explorer.preset) throw new InvalidArgumentError(`The ${name} explorer uses no model.`);
  return { name, model };
}

export function hasCascadeOptions({
  cheap,
  strong,
  cheapEndpoint,
  threshold,
  triggers,
}: CascadeOptions): boolean {
  return (cheap ?? strong ?? cheapEndpoint ?? threshold ?? triggers) !== undefined;
}

export function cascadeSettings({ cheap, strong, threshold, triggers }: CascadeOptions): CascadeSettings {
  if (threshold !== undefined && triggers && !triggers.includes('unsure'))
    throw new Error('--threshold does nothing unless --triggers has "unsure".');
  return { cheap: cheap?.name, strong: strong?.name, threshold, triggers };
}
