import type { Command } from 'commander';
import { stat } from 'node:fs/promises';
import { atPath } from '../files.ts';
import { Locator } from '../locate.ts';
import { addRepositoryOptions, type RepositoryOptions } from '../options.ts';

export function addMcp(program: Command): void {
  addRepositoryOptions(program.command('mcp'))
    .description('serve locate and the graph tools to a coding agent, on standard input and output')
    .action(async (options: RepositoryOptions) => {
      await atPath(options.repo, () => stat(options.repo));
      const { serveMcp } = await import('../mcp-server.ts');
      serveMcp(new Locator(options));
    });
}
