import type { RunReport } from '../../../app/runs/run-report.ts';
import { placesIn } from '../../../explorers/places.ts';
import type { Lookups } from '../../../explorers/workspace.ts';
import { moduleOf } from '../../../scoring/levels.ts';
import { fileLink, isGitHubRepo } from '../../../snapshot/github/addresses.ts';
import type { RunSpec } from '../../../trace/spec.ts';

/** For each file, class and function of an answer, if the run was on a commit that GitHub may have. */
export async function gitHubLinksOf(
  { task, variant }: RunSpec,
  { ranking, entities = [] }: RunReport,
  lookups?: Lookups,
): Promise<Map<string, string>> {
  const links = new Map<string, string>();
  const commit = 'commit' in task ? task.commit : undefined;
  if (commit === undefined || variant || !isGitHubRepo(task.repo)) return links;
  const at = { repo: task.repo, commit };

  const places = lookups && (await placesIn({ ranking, entities }, lookups));
  for (const { path, missing } of ranking)
    if (!missing) links.set(path, fileLink(at, path, places?.get(path)));
  for (const id of new Set(entities.flatMap(({ id }) => [id, moduleOf(id)]))) {
    const [entity] = (await lookups?.entities(id)) ?? [];
    if (entity) links.set(id, fileLink(at, entity.path, entity.spans[0]));
  }
  return links;
}
