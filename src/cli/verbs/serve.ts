import type { Command } from 'commander';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { SITE_FOLDER } from '../files.ts';
import { wholeNumber } from '../options.ts';
import { SITE_HEADERS } from '../site/headers.ts';

/** Fixed, because a browser keeps runs and models for each port apart. */
const DEFAULT_PORT = 4747;

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the app on this machine')
    .option(
      '--port <n>',
      `the port, or 0 for any (default: ${DEFAULT_PORT}, or any if that is taken)`,
      wholeNumber(0, 65535),
    )
    .action(serve);
}

async function serve({ port }: { port?: number }): Promise<void> {
  if (!existsSync(join(SITE_FOLDER, 'index.html')))
    throw new Error('The app is not built. Run "npm run build".');
  const site = sirv(SITE_FOLDER, {
    dev: true,
    etag: true,
    setHeaders: (response) => response.setHeaders(new Headers(SITE_HEADERS)),
  });
  const server = createServer((request, response) => site(request, response));

  if (!(await listen(server, port ?? DEFAULT_PORT))) {
    if (port !== undefined) throw new Error(`Port ${port} is in use. Choose another with --port.`);
    console.error(
      `Port ${DEFAULT_PORT} is in use. Runs and models saved there will not show on another port.`,
    );
    await listen(server, 0);
  }
  console.log(`Dowser is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}

async function listen(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return false;
    throw error;
  }
}
