import type { AgentSpec } from '../../trace/spec.ts';
import { contextShares } from '../budget.ts';
import type { Exploration } from '../explorer.ts';
import { openingPrompt } from '../opening-prompt.ts';
import { repairFor } from '../repair-path.ts';
import { parseReply, replyFormat } from '../replies.ts';
import { toolsFor } from '../tools/index.ts';
import type { Tools } from '../tools/tool.ts';
import type { Dialogue, Turn } from './dialogue.ts';

/** The model starts from the issue alone, makes one call a turn, and may answer with any path. */
export function freeSearch(exploration: Exploration, agent: AgentSpec): Dialogue {
  const { workspace, spec } = exploration;
  const shares = contextShares(agent.model.contextTokens);
  const allTools = toolsFor(agent);
  const answer = agent.graph ? 'locations' : 'files';
  const toolsIn = ({ mustAnswer }: Turn): Tools => (mustAnswer ? new Map() : allTools);

  return {
    shares,
    answerNow: 'No more tool calls. Answer now, with what is most likely to need the fix.',

    open: (prompt) => openingPrompt(exploration, prompt, { tools: allTools, answer }, shares.issueCharacters),

    format(turn) {
      const tools = toolsIn(turn);
      // The grammar makes a model look at least once before it answers.
      return replyFormat({ tools, answer: tools.size === 0 || !turn.isFirst ? answer : undefined });
    },

    parse(text, turn) {
      const { thought, call } = parseReply(text, toolsIn(turn));
      return { thought, move: call.kind === 'tool' ? { kind: 'calls', calls: [call] } : call };
    },

    async conclude(locations) {
      const repair = repairFor(spec, agent);
      return agent.graph
        ? workspace.lookups.checkLocations(locations, repair)
        : { ranking: await workspace.lookups.checkPaths(locations, repair) };
    },
  };
}
