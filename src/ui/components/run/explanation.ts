import type { Emphasis } from '../../../search/scout/tuning.ts';
import { scoreOf, type WeighedFile } from '../../../search/scout/weighed.ts';
import { baseName } from '../../../snapshot/paths.ts';

const MAX_NAMED = 2;

/** Why scout prefers one file to another, in a sentence or two. */
export function preferenceInWords(
  winner: WeighedFile,
  changed: WeighedFile,
  emphasis: Emphasis = {},
): string {
  const [first, other] = [baseName(winner.path), baseName(changed.path)];
  const lead = scoreOf(winner, emphasis) - scoreOf(changed, emphasis);
  if (lead <= 0)
    return changed.isShortlisted
      ? `Scout's evidence favours ${other}, by ${(-lead).toFixed(1)}.`
      : `The evidence favours ${other}, but scout weighs only a shortlist, and its first guess left that file out.`;

  const reasons = Object.keys(winner.gains)
    .map((kind) => ({
      kind,
      lead: ((winner.gains[kind] ?? 0) - (changed.gains[kind] ?? 0)) * (emphasis[kind] ?? 1),
    }))
    .filter(({ kind, lead }) => lead > 0 && winner.found[kind] !== undefined)
    .sort((a, b) => b.lead - a.lead)
    .slice(0, MAX_NAMED)
    .map(({ kind }) => `“${winner.found[kind] ?? ''}”`);
  const mostly = reasons.length > 0 ? `, mostly for ${reasons.join(' and ')}` : '';
  return `Scout scores ${first} ${lead.toFixed(1)} higher${mostly}.`;
}
