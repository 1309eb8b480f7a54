import { McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';
import { version } from '../../package.json' with { type: 'json' };
import { scout } from '../explorers/scout.ts';
import { toolNamed } from '../explorers/tools/index.ts';
import { messageOf } from '../text/errors.ts';
import { issueProblem } from '../trace/task.ts';
import { issueMeantBy } from './github.ts';
import type { Locator } from './locate.ts';
import { plainRanking } from './located-text.ts';

/** About 2,000 tokens of an agent's context. */
const MAX_OUTPUT_BYTES = 8000;
const MAX_REASONS = 2;
const MAX_PATHS = 50;

const GRAPH_TOOLS = {
  SearchEntity: 'An id that it gives, such as lib/tax.py:Tax.rate, is what the other two tools take.',
  TraverseGraph: 'An id is FILE, FILE:FUNCTION or FILE:CLASS.METHOD.',
  RetrieveEntity: 'An id is FILE, FILE:FUNCTION or FILE:CLASS.METHOD.',
};

const LOCATE = {
  description:
    'Ranks the files and functions of this repository that the fix for an issue will most likely change, each with its chance and the reasons. Call it first on a bug report or a feature request, with the whole text: stack traces and error messages help most. It follows edits to the files.',
  inputSchema: z.object({
    issue: z.string().describe('The text of the issue, or its address on GitHub'),
    paths: z
      .array(z.string().max(1000))
      .max(MAX_PATHS)
      .optional()
      .describe('Look only in these folders, files or globs'),
  }),
  annotations: { readOnlyHint: true },
};

/** Serves on standard input and output, until the input ends. */
export function serveMcp(locator: Locator): void {
  // The index is built while the agent starts. If that fails, the first call says why.
  let last: Promise<unknown> = locator
    .workspace()
    .then(({ lookups }) => lookups.prepareScout())
    .catch(() => undefined);

  /** Calls share one index, so they take turns. */
  function inTurn(work: () => Promise<{ output: string; failed: boolean }>): Promise<CallToolResult> {
    const answer = last.then(work).catch((error: unknown) => ({ output: messageOf(error), failed: true }));
    last = answer;
    return answer.then(({ output, failed }) => ({
      content: [{ type: 'text', text: output }],
      isError: failed,
    }));
  }

  serveStdio(() => {
    const server = new McpServer({ name: 'dowser', version });
    server.registerTool('locate', LOCATE, ({ issue: given, paths }, { mcpReq: { signal } }) =>
      inTurn(async () => {
        const issue = await issueMeantBy(given);
        const problem = issueProblem(issue);
        if (problem) throw new Error(problem);
        const located = await locator.locate({ issue, paths, signal }, { explorer: scout, settings: {} });
        return {
          output: located.message ?? plainRanking(located, MAX_REASONS),
          failed: located.status !== 'answered',
        };
      }),
    );
    for (const [name, more] of Object.entries(GRAPH_TOOLS)) {
      const tool = toolNamed(name);
      const about = {
        description: `${tool.usage} ${more}`,
        inputSchema: tool.input,
        annotations: { readOnlyHint: true, openWorldHint: false },
      };
      server.registerTool(name, about, (input, { mcpReq: { signal } }) =>
        inTurn(async () =>
          tool.run(input, { workspace: await locator.workspace(), signal, maxBytes: MAX_OUTPUT_BYTES }),
        ),
      );
    }
    return server;
  });
}
