import type { Label } from '../../datasets/manifests.ts';
import type { Outliner } from '../../graph/outliner.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Side } from '../pair-design.ts';
import type { Track } from './record.ts';

/**
 * By how many files hold gold code that differs between the sides. The sides are compared, and the transforms
 * not asked, so that a user's own pair has tracks too.
 */
export async function trackOf(
  label: Label,
  sides: Record<Side, Snapshot>,
  outliner: Outliner,
): Promise<Track> {
  let touched = 0;
  for (const path of new Set(label.gold_files)) {
    const names = (label.gold_functions ?? []).flatMap((id) =>
      id.startsWith(`${path}:`) ? id.slice(path.length + 1) : [],
    );
    const codeOn = (side: Side) => goldCode(path, sides[side].text(path) ?? '', names, outliner);
    if ((await codeOn('clean')) !== (await codeOn('messy'))) touched++;
  }
  if (touched === 0) return 'calibration';
  return touched === 1 ? 'hotspot' : 'modules';
}

/** The gold functions, or the whole file if it has none that can be found. Layout is no difference. */
async function goldCode(path: string, text: string, names: string[], outliner: Outliner): Promise<string> {
  const { definitions } = await outliner.outline(path, text);
  const lines = text.split('\n');
  const gold = definitions
    .filter(({ name }) => names.includes(name))
    .flatMap(({ start, end }) => lines.slice(start - 1, end));
  return (gold.length > 0 ? gold : lines).join('').replace(/\s+/g, '');
}
