import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import * as z from 'zod';
import type { ModelRole } from '../explorers/context.ts';
import { defineExplorer } from '../explorers/explorer.ts';
import { MAX_LINE_LENGTH, serveGuest, type Guest } from '../explorers/scripts/guest.ts';
import { guestLimits } from '../explorers/scripts/script.ts';

/** A program may be waiting for a model of its own. */
const SECONDS = 600;
/** How long it has to end by itself, once its run is over. */
const TIDY_UP_MS = 1000;

/**
 * An outside program as an explorer, with the name of its file. It is not among the built-in ones, and its traces
 * hold only a digest of the command, so nothing that is shared can start a program or give away a key.
 */
export async function programExplorer(command: string, models: ModelRole[]) {
  const words = (command.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, ''));
  if (words.length === 0) throw new Error('--program needs a command, such as "python3 mine.py".');
  const files = words.filter(isFile);
  // With its files, so that an edited program does not resume the runs of the old one.
  const hash = createHash('sha256').update(command);
  for (const file of files) for await (const bytes of createReadStream(file)) hash.update(bytes as Buffer);

  const explorer = defineExplorer({
    name: 'program',
    summary: 'An outside program.',
    config: guestLimits(SECONDS).extend({ digest: z.string().default(hash.digest('hex').slice(0, 16)) }),
    models,
    needs: ['index', 'graph', 'scout'],
    explore: (context, limits) => serveGuest(context, startProgram(command), limits),
  });
  return { explorer, name: basename(files.at(-1) ?? explorer.name) };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** What it writes to standard error goes to ours. */
function startProgram(command: string): Guest {
  // In a group of its own, since ending only the shell would leave the program running.
  const detached = process.platform !== 'win32';
  const child = spawn(command, { shell: true, detached, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const exited = new Promise<string>((resolve) => {
    child.on('error', ({ message }) => resolve(`The program could not be started: ${message}`));
    child.on('exit', (code, signal) =>
      resolve(`The program ended with ${signal ?? `status ${String(code)}`} before it gave its locations.`),
    );
  });
  // It need not read all that it is sent.
  child.stdin.on('error', () => undefined);

  let unread = 0;
  const flooded = new Promise<string>((resolve) => {
    child.stdout.on('data', ({ length }: Buffer) => {
      if ((unread += length) > MAX_LINE_LENGTH) resolve(failure('The program wrote over 20 MB in one line.'));
    });
  });

  async function nextLine(): Promise<string> {
    for (let next = await lines.next(); !next.done; next = await lines.next()) {
      unread = 0;
      if (next.value.trim() !== '') return next.value.trim();
    }
    return failure(await exited);
  }

  function kill(): void {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    if (detached) process.kill(-child.pid, 'SIGKILL');
    else spawn('taskkill', ['/pid', String(child.pid), '/t', '/f'], { stdio: 'ignore' });
  }
  /** Ctrl+C does not reach another group. */
  function interrupt(signal: NodeJS.Signals): void {
    kill();
    process.kill(process.pid, signal);
  }
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  void exited.then(kill);

  return {
    send(line) {
      // As ASCII, so that it reads the same in whatever encoding the program's input has.
      child.stdin.write(`${line.replace(/[^ -~]/g, escaped)}\n`);
      return Promise.race([nextLine(), flooded]);
    },
    end() {
      child.stdin.end();
      child.stdout.destroy();
      setTimeout(kill, TIDY_UP_MS).unref();
    },
  };
}

const failure = (error: string) => JSON.stringify({ error });
const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
