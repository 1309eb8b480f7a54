import type { Command } from 'commander';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { wholeNumber } from '../options.ts';
import { siteFolder } from '../site/folder.ts';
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
    .option('--site <dir>', 'a folder made by "dowser site", in place of the built app')
    .action(serve);
}

async function serve({ port, site: folder }: { port?: number; site?: string }): Promise<void> {
  const site = sirv(siteFolder(folder), {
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
