import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface DeadEnd {
  url: string;
  /** The hosts that it was asked for. */
  hostnames: Set<string>;
  close(): void;
}

/** A proxy that passes nothing on. */
export async function startDeadEnd(): Promise<DeadEnd> {
  const hostnames = new Set<string>();
  const refuse = ({ headers, socket }) => {
    hostnames.add(new URL(`http://${headers.host}`).hostname);
    socket.destroy();
  };
  const server = createServer(refuse).on('connect', refuse).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    hostnames,
    close: () => server.close().closeAllConnections(),
  };
}
