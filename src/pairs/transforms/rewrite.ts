import type { Syntax } from '../syntax.ts';
import { Draft, type Setting } from './code/draft.ts';
import { applyEdits, overlaps, type Edit } from './code/spans.ts';
import type { Site, Transform } from './transform.ts';

export interface Step {
  transform: Transform;
  dose: number;
}

/** Runs the steps on one file. A file with a syntax error is left as it is. */
export function rewrite(
  text: string,
  steps: readonly Step[],
  parse: (text: string) => Syntax,
  setting: Setting,
): { text: string; sites: Record<string, number> } {
  const sites: Record<string, number> = {};
  const first = parse(text);
  if (first.hasError) return { text, sites };

  let draft = new Draft(first.root, setting);
  for (const { transform, dose } of steps) {
    const { name, passes = 1 } = transform;
    for (let pass = 0; pass < passes; pass++) {
      const chosen = apart(transform.sites(draft).filter(({ at }) => draft.draw(at, name) < dose));
      if (chosen.length === 0) break;
      const edits = chosen.flatMap((site) => site.edits);
      const { root, hasError } = parse(applyEdits(draft.text, edits));
      // The grammars reject some valid code, and what cannot be read could not be measured.
      if (hasError) break;
      draft = new Draft(root, setting);
      sites[name] = (sites[name] ?? 0) + chosen.length;
    }
  }
  return { text: draft.text, sites };
}

/** Of two sites that overlap, the first is kept. */
function apart(sites: Site[]): Site[] {
  const taken: Edit[] = [];
  return sites.filter(({ edits }) => {
    const isFree = !edits.some((edit) => taken.some((other) => overlaps(edit, other)));
    if (isFree) taken.push(...edits);
    return isFree;
  });
}
