import type { ServerResponse } from 'node:http';
import sirv from 'sirv';
import { serveOnLoopback, type LoopbackServer } from './endpoint.ts';

const FOLDER = '/courses/dowser/';

/** A host that sends no headers of its own and lets nothing be cached, with the site in a folder. */
export class StaticHost {
  /** The path of each request so far, from the site's folder. */
  requests: string[] = [];
  /** Answers in the host's place, if it returns anything. */
  intercept: (path: string, response: ServerResponse) => unknown = () => undefined;
  siteUrl = '';
  #server: LoopbackServer | undefined;

  /** Another `folder` may be put in its place, as a deployment does. */
  constructor(public folder: string) {}

  async start(): Promise<void> {
    this.#server = await serveOnLoopback((request, response) => {
      if (!request.url?.startsWith(FOLDER)) return response.writeHead(404).end();
      request.url = request.url.replace(FOLDER, '/');
      const [path] = request.url.slice(1).split('?');
      this.requests.push(path);
      if (this.intercept(path, response.setHeader('cache-control', 'no-store'))) return;
      sirv(this.folder, { dev: true })(request, response);
    });
    this.siteUrl = this.#server.url + FOLDER;
  }

  async stop(): Promise<void> {
    await this.#server?.close();
  }
}
