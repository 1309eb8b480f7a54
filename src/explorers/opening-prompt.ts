import type { EventOf } from '../trace/events.ts';
import { cutIssue } from './cut-issue.ts';
import type { Exploration } from './explorer.ts';
import { replyInstructions, type Choices } from './replies.ts';

const MAX_TOP_LEVEL_ENTRIES = 30;

export async function openingPrompt(
  exploration: Exploration,
  prompt: string,
  choices: Required<Choices>,
  maxIssueLength: number,
): Promise<EventOf<'prompt'>> {
  const { issue } = exploration;
  const shown = cutIssue(issue, maxIssueLength);
  return {
    type: 'prompt',
    system: `${prompt.trim()}\n\n${replyInstructions(choices)}`,
    user: [
      `<issue>\n${shown.trim()}\n</issue>`,
      await describeRoot(exploration),
      'Find what the fix will change.',
    ].join('\n\n'),
    cut: shown === issue ? undefined : { kept: shown.length, total: issue.length },
  };
}

export async function describeRoot({ spec, workspace }: Exploration): Promise<string> {
  const entries = await workspace.lookups.topLevel();
  const more = entries.length > MAX_TOP_LEVEL_ENTRIES ? ' …' : '';
  return `The root of the ${spec.task.repo} repository holds: ${entries.slice(0, MAX_TOP_LEVEL_ENTRIES).join(' ')}${more}`;
}
