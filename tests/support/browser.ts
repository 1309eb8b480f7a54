import { test as base, expect } from '@playwright/test';
import { startDeadEnd, type DeadEnd } from './dead-end.ts';

interface Fixtures {
  loopback: string[];
  changesRoutes: boolean;
  deadEnd: DeadEnd;
  expectedErrors: RegExp[];
  guard: () => string[];
}

/** A worker's breach of the policy is in no console that Playwright reads, unless the worker is made to log it. */
function logViolations() {
  const log = (reports: Report[]) =>
    reports.forEach(({ body }) => console.error(`Content Security Policy: ${JSON.stringify(body)}`));
  new ReportingObserver(log, { types: ['csp-violation'], buffered: true }).observe();
}

/**
 * Every browser test fails on a console error, an uncaught error, a breach of the content security policy, or
 * a request that leaves loopback.
 */
export const test = base.extend<Fixtures>({
  /** Or each test would store the app for offline use. A test of that allows them. */
  serviceWorkers: 'block',

  /** The only hosts that the browser can reach. */
  loopback: [['127.0.0.1', 'localhost', '[::1]'], { option: true }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  deadEnd: async ({}, use) => {
    const deadEnd = await startDeadEnd();
    await use(deadEnd);
    deadEnd.close();
  },

  /** Not a route, which would hold up every request and turn the cache off. A test's own route comes first. */
  proxy: ({ deadEnd, loopback }, use) =>
    use({ server: deadEnd.url, bypass: ['<-loopback>', ...loopback].join(',') }),

  /** For tests that add or remove a route midway. Adding the first or removing the last can hang on a worker that is ending. */
  changesRoutes: [false, { option: true }],

  context: async ({ context, changesRoutes }, use) => {
    if (changesRoutes) await context.route('**/never-asked-for', (route) => route.abort());
    await use(context);
  },

  /** A test that provokes a failure pushes here what the browser itself logs about it. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  expectedErrors: ({}, use) => use([]),

  /** Gives what has gone wrong so far. */
  guard: [
    async ({ context, deadEnd, expectedErrors }, use) => {
      const errors: string[] = [];
      const requests: URL[] = [];
      context.on('request', (request) => requests.push(new URL(request.url())));
      context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      context.on('weberror', (error) => errors.push(String(error.error())));
      await context.addInitScript(logViolations);
      // A worker may be ended before it can be asked.
      context.on('page', (page) =>
        page.on('worker', (worker) => worker.evaluate(logViolations).catch(() => undefined)),
      );

      // Only the app's: Chromium makes requests of its own.
      const strayRequests = () =>
        requests
          .filter(({ hostname }) => deadEnd.hostnames.has(hostname))
          .map((url) => `A request left loopback: ${url}`);
      const isExpected = (error: string) =>
        !error.includes('Content Security Policy') && expectedErrors.some((pattern) => pattern.test(error));
      const problems = () => [...strayRequests(), ...errors.filter((error) => !isExpected(error))];
      await use(problems);
      expect(problems(), 'console errors and stray requests').toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
