import { parseCommand } from '../../explorers/person/parse-command.ts';
import { isPlayed } from '../../explorers/person/player.ts';
import { agent } from '../../explorers/presets/agent.ts';
import { parseReply } from '../../explorers/replies.ts';
import { toolsFor } from '../../explorers/tools/index.ts';
import type { ToolCall } from '../../explorers/tools/call-tool.ts';
import { EDGE_KINDS } from '../../graph/graph.ts';
import type { RunEvent } from '../../trace/events.ts';
import { MAX_HOPS } from '../../trace/spec.ts';
import type { SharedRun } from './shared-run.ts';

const LEFT_OUT = '(not in the link)';

/** At their widest, so as to read any run's calls. */
const TOOLS = toolsFor({
  tools: agent.preset?.tools ?? [],
  graph: { hops: MAX_HOPS, edgeKinds: [...EDGE_KINDS] },
});

/** The run as its sender tells it, for when it cannot be replayed. Nothing in it has been checked. */
export function claimedEvents({ spec, steps }: SharedRun): RunEvent[] {
  let calls: ToolCall[] = [];
  return steps.map((step): RunEvent => {
    switch (step.type) {
      case 'reply': {
        const { thought, call } = isPlayed(spec)
          ? { call: parseCommand(step.text) }
          : parseReply(step.text, TOOLS);
        calls = call.kind === 'tool' ? [call] : [];
        return { ...step, thought };
      }
      case 'tool': {
        const { name = 'A tool', input = {} } = calls.shift() ?? {};
        const result = step.result ?? { output: LEFT_OUT, failed: false, seen: [], read: [] };
        return { type: 'tool', tool: name, input, ...result, ms: step.ms };
      }
      case 'shortlist':
        return { type: 'shortlist', ...(step.result ?? { files: [], text: LEFT_OUT }), ms: step.ms };
      default:
        return step;
    }
  });
}
