#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../package.json' with { type: 'json' };
import { messageOf } from '../text/errors.ts';
import { addCollect } from './verbs/collect.ts';
import { addCompare } from './verbs/compare.ts';
import { addExport } from './verbs/export.ts';
import { addFit } from './verbs/fit.ts';
import { addGraph } from './verbs/graph.ts';
import { addImport } from './verbs/import.ts';
import { addLocate } from './verbs/locate.ts';
import { addMine } from './verbs/mine.ts';
import { addPack } from './verbs/pack.ts';
import { addPair } from './verbs/pair.ts';
import { addPaired } from './verbs/paired.ts';
import { addPublished } from './verbs/published.ts';
import { addRecord } from './verbs/record.ts';
import { addReplay } from './verbs/replay.ts';
import { addRun } from './verbs/run.ts';
import { addScore } from './verbs/score.ts';
import { addServe } from './verbs/serve.ts';
import { addSh } from './verbs/sh.ts';
import { addSite } from './verbs/site.ts';

const VERBS = [
  addServe,
  addSite,
  addLocate,
  addSh,
  addGraph,
  addRun,
  addRecord,
  addPaired,
  addScore,
  addCompare,
  addPublished,
  addCollect,
  addImport,
  addMine,
  addPack,
  addFit,
  addPair,
  addExport,
  addReplay,
];

function errorLine(message: string): string {
  return `dowser: ${message.trim().replace(/\s*\n\s*/g, ' ')}\n`;
}

const program = new Command('dowser')
  .description('Given an issue and a repository, rank the files that the fix will touch.')
  .version(version)
  .configureOutput({ outputError: (message, write) => write(errorLine(message.replace(/^error: /, ''))) });
for (const addVerb of VERBS) addVerb(program);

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
