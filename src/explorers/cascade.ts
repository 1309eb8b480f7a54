import * as z from 'zod';
import type { RankedFile } from '../trace/events.ts';
import { escalationRuleSchema, TRIGGERS, type CascadeSpec } from '../trace/spec.ts';
import type { Context } from './context.ts';
import { endingOfPart } from './endings.ts';
import {
  AGREEMENT_DEPTH,
  confidenceOf,
  DEFAULT_RULE,
  reasonsToEscalate,
  TRIGGER_MEANINGS,
} from './escalation.ts';
import { defineExplorer, needsModel, type Equipment, type Explorer, type Outcome } from './explorer.ts';
import { configured } from './fields.ts';
import { setting, type Config, type Settings } from './settings.ts';

/** Runs a cheap explorer, and then a strong one if a trigger fires. Its settings choose the two among `stages`. */
export function cascadeAmong(stages: readonly Explorer[]): Explorer {
  const names = stages.map(({ name }) => name);
  const { threshold, triggers } = escalationRuleSchema.shape;
  const group = z
    .object({
      cheap: setting(z.enum(names).default('scout'), {
        title: 'Cheap explorer',
        description: 'It answers first',
      }),
      strong: setting(z.enum(names).default('guided'), {
        title: 'Strong explorer',
        description: 'A run that escalates pays for both',
      }),
      triggers: setting(triggers.default(DEFAULT_RULE.triggers), {
        title: "Escalate when the cheap explorer's answer",
        meanings: TRIGGER_MEANINGS,
      }),
      threshold: setting(threshold.default(DEFAULT_RULE.threshold), {
        description:
          "Confidence is scout's chance that the fix changes the answer's first file, or that file's share of the vote where there are samples.",
        control: 'slider',
        idle: ({ cascade }) =>
          (cascade as CascadeSpec).triggers.includes('unsure')
            ? undefined
            : 'unless the triggers have "unsure"',
      }),
    })
    .prefault({});

  function configure(settings: Settings): Explorer {
    const chosen = group.parse(settings.cascade);
    const stageNamed = (name: string) => configured(stages[names.indexOf(name)] as Explorer, settings);
    const [cheap, strong] = [stageNamed(chosen.cheap), stageNamed(chosen.strong)];
    const asksScout = chosen.triggers.includes('unsure') || chosen.triggers.includes('disagrees');
    const explorer = defineExplorer({
      name: 'cascade',
      title: 'Cascade',
      summary: `First ${cheap.name}, then ${strong.name} if its answer is doubtful.`,
      // It rises with either stage's.
      version: cheap.version + strong.version - 1,
      models: [...new Set([...cheap.models, ...strong.models])],
      needs: [...new Set([...cheap.needs, ...strong.needs, ...(asksScout ? ['scout' as const] : [])])],
      explore: (context) => explore(context, cheap, strong, { ...chosen, asksScout }),
    });

    // With two models, the prompt, tools and budgets are the strong explorer's. A script keeps its code.
    const hasTwoModels = needsModel(cheap) && needsModel(strong);
    const shape = {
      ...((!hasTwoModels || 'code' in cheap.config.shape) && cheap.config.shape),
      ...strong.config.shape,
      ...explorer.config.shape,
    };

    function toSpec(config: Config, equipment: Equipment) {
      const shared = Object.entries(config).filter(([key]) => shape[key] === cheap.config.shape[key]);
      const first = cheap.toSpec(cheap.config.parse(Object.fromEntries(shared)), {
        ...equipment,
        model: equipment.cheapModel ?? equipment.model,
      });
      const second = strong.toSpec(strong.config.parse(config), equipment);
      return {
        ...first,
        ...second,
        ...(first.config && second.config && { config: { ...first.config, ...second.config } }),
        cascade: {
          threshold: chosen.threshold,
          triggers: TRIGGERS.filter((trigger) => chosen.triggers.includes(trigger)),
          cheap: cheap.name,
          cheapAgent: hasTwoModels ? first.agent : undefined,
          strong: strong.name,
        },
      };
    }

    return {
      ...explorer,
      config: z.object({ cascade: group, ...shape }),
      toSpec,
      stages: { cheap, strong },
      with: configure,
    };
  }
  return configure({});
}

/** The strong explorer starts afresh, as it would alone. */
async function explore(
  context: Context,
  cheap: Explorer,
  strong: Explorer,
  { asksScout, ...rule }: CascadeSpec & { asksScout: boolean },
): Promise<Outcome> {
  const cheapContext = context.forCheapStage();
  const outcome = await cheap.explore(cheapContext).catch(endingOfPart);
  const ms = context.elapsedMs();
  // A cancel or a deadline ends the run, and is no reason to go on with it.
  context.signal.throwIfAborted();

  const ranking = outcome.status === 'answered' ? outcome.answer.ranking : [];
  let scouted: RankedFile[] = [];
  if (asksScout && ranking.length > 0)
    scouted = cheap.name === 'scout' ? ranking : (await context.scout()).files;

  const confidence = confidenceOf(ranking, cheapContext.spec.agent?.samples, scouted);
  const scoutFiles = scouted.slice(0, AGREEMENT_DEPTH).map(({ path }) => path);
  const reasons = reasonsToEscalate({ ranking, confidence, scoutFiles }, rule);
  await context.record({ type: 'escalation', ...outcome, confidence, scoutFiles, reasons, ms });
  return reasons.length > 0 ? strong.explore(context) : outcome;
}
