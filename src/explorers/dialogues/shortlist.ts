import type { Scouting } from '../../search/scout/rank.ts';
import type { EventOf } from '../../trace/events.ts';
import { clip } from '../cut-issue.ts';
import type { Exploration } from '../explorer.ts';

const MAX_NOTE_LENGTH = 70;
const FUNCTIONS_A_FILE = 2;

/** Scout's best files, a line for each: its path, its likeliest functions and its strongest evidence. */
export async function drawUpShortlist(
  { spec, issue, workspace, emit }: Exploration,
  length: number,
): Promise<EventOf<'shortlist'>> {
  const started = performance.now();
  const scouting = await workspace.lookups.scout(issue, spec.scout?.ignore);
  const files = scouting.files.slice(0, length);
  const event: EventOf<'shortlist'> = {
    type: 'shortlist',
    files: files.map(({ path }) => path),
    text: files.map((file) => lineFor(file, scouting.functions)).join('\n'),
    ms: performance.now() - started,
  };
  await emit(event);
  return event;
}

/** It holds no score: a float may differ in its last digit from machine to machine, and a replay with it. */
function lineFor({ path, reasons: [reason] }: Scouting['files'][number], functions: string[]): string {
  const names = functions
    .filter((id) => id.startsWith(`${path}:`))
    .slice(0, FUNCTIONS_A_FILE)
    .map((id) => id.slice(path.length + 1));
  return [
    `- ${path}`,
    names.length > 0 ? ` (${clip(names.join(', '), MAX_NOTE_LENGTH)})` : '',
    reason ? `: ${clip(reason.text, MAX_NOTE_LENGTH)}` : '',
  ].join('');
}
