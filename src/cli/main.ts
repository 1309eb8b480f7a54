#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../package.json' with { type: 'json' };
import { messageOf } from '../text/errors.ts';

/** Each is loaded only if it may be needed, since all of them take longer to load than a search takes. */
const VERBS = {
  serve: async () => (await import('./verbs/serve.ts')).addServe,
  site: async () => (await import('./verbs/site.ts')).addSite,
  locate: async () => (await import('./verbs/locate.ts')).addLocate,
  mcp: async () => (await import('./verbs/mcp.ts')).addMcp,
  triage: async () => (await import('./verbs/triage.ts')).addTriage,
  sh: async () => (await import('./verbs/sh.ts')).addSh,
  graph: async () => (await import('./verbs/graph.ts')).addGraph,
  run: async () => (await import('./verbs/run.ts')).addRun,
  record: async () => (await import('./verbs/record.ts')).addRecord,
  paired: async () => (await import('./verbs/paired.ts')).addPaired,
  score: async () => (await import('./verbs/score.ts')).addScore,
  compare: async () => (await import('./verbs/compare.ts')).addCompare,
  published: async () => (await import('./verbs/published.ts')).addPublished,
  collect: async () => (await import('./verbs/collect.ts')).addCollect,
  import: async () => (await import('./verbs/import.ts')).addImport,
  mine: async () => (await import('./verbs/mine.ts')).addMine,
  pack: async () => (await import('./verbs/pack.ts')).addPack,
  fit: async () => (await import('./verbs/fit.ts')).addFit,
  pair: async () => (await import('./verbs/pair.ts')).addPair,
  export: async () => (await import('./verbs/export.ts')).addExport,
  replay: async () => (await import('./verbs/replay.ts')).addReplay,
};

function errorLine(message: string): string {
  return `dowser: ${message.trim().replace(/\s*\n\s*/g, ' ')}\n`;
}

const program = new Command('dowser')
  .description('Given an issue and a repository, rank the files that the fix will touch.')
  .version(version)
  .configureOutput({ outputError: (message, write) => write(errorLine(message.replace(/^error: /, ''))) });
const named = Object.entries(VERBS).find(([name]) => name === process.argv[2]);
for (const [, load] of named ? [named] : Object.entries(VERBS)) (await load())(program);

// `npm run` moves to the package's root, but the user's paths start from where they are.
const { npm_lifecycle_event: npmScript, INIT_CWD: userFolder } = process.env;
if (npmScript === 'dowser' && userFolder) process.chdir(userFolder);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (error.code === 'EPIPE') process.exit(0);
  process.stderr.write(errorLine(`The output could not be written: ${messageOf(error)}`));
  process.exit(1);
});

try {
  await program.parseAsync();
} catch (error) {
  process.stderr.write(errorLine(messageOf(error)));
  process.exitCode = 1;
}
