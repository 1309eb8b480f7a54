import * as z from 'zod';
import { needsEncoder, type Equipment, type Explorer } from '../explorers/explorer.ts';
import { configured } from '../explorers/fields.ts';
import { SCOUT_SETTINGS, type Settings } from '../explorers/settings.ts';
import { TOOLS_VERSION } from '../explorers/tools/index.ts';
import { parseEmphasis } from '../search/scout/tuning.ts';
import { parseWeights, SCOUT_VERSION } from '../search/scout/weights.ts';
import { TRACE_FORMAT, type RunSpec, type TaskReference } from '../trace/spec.ts';

interface RunChoices extends Partial<Equipment> {
  task: TaskReference;
  snapshot: string;
  explorer: Explorer;
  settings?: Settings;
}

const scoutSettingsSchema = z.object(SCOUT_SETTINGS);

/** Writes down everything that will decide a run. */
export function planRun(choices: RunChoices): RunSpec {
  const { task, snapshot, model, cheapModel, encoder, sandbox = 'built-in', settings = {} } = choices;
  const explorer = configured(choices.explorer, settings);
  const { data: config, error } = explorer.config.safeParse(settings);
  if (error) throw new Error(`${explorer.name} cannot take these settings.\n${z.prettifyError(error)}`);
  if (needsEncoder(explorer) && !encoder) throw new Error(`The ${explorer.name} explorer needs an encoder.`);

  return {
    versions: versionsOf(explorer),
    task,
    snapshot,
    explorer: explorer.name,
    ...(settings.savedAs !== undefined && { savedAs: settings.savedAs }),
    ...(explorer.needs.includes('scout') && { scout: scoutSpecOf(config) }),
    ...(needsEncoder(explorer) && { encoder }),
    ...explorer.toSpec(config, { model, cheapModel, sandbox }),
  };
}

export function scoutSpecOf(settings: Settings): NonNullable<RunSpec['scout']> {
  const { ignore, emphasis: text = '', weights } = scoutSettingsSchema.parse(settings);
  const emphasis = parseEmphasis(text) ?? {};
  return {
    version: SCOUT_VERSION,
    ignore: ignore.toSorted(),
    ...(Object.keys(emphasis).length > 0 && { emphasis }),
    ...(weights !== undefined && { weights: parseWeights(weights) }),
  };
}

/** An explorer with no tool stays at their version 1, so that a change to them does not part it from its earlier results. */
export function versionsOf({ version, needs }: Explorer): RunSpec['versions'] {
  const hasTools = needs.includes('graph') || needs.includes('sandbox');
  return {
    format: TRACE_FORMAT,
    tools: hasTools ? TOOLS_VERSION : 1,
    ...(version > 1 && { explorer: version }),
  };
}
