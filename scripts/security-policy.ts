import type { Plugin } from 'vite';
import { CONTENT_SECURITY_POLICY } from '../src/cli/site/headers.ts';

/** In the page itself, since most static hosts cannot be made to send a header. */
export function securityPolicy(): Plugin {
  const attrs = { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY };
  return {
    name: 'security-policy',
    apply: 'build',
    transformIndexHtml: () => [{ tag: 'meta', attrs, injectTo: 'head-prepend' }],
  };
}

/**
 * zod tries `eval` as it makes its first schema, which a browser reports as a violation. Set here, the option
 * comes before any schema in the page and in every worker.
 */
export function zodWithoutEval(): Plugin {
  return {
    name: 'zod-without-eval',
    apply: 'build',
    transform: {
      filter: { id: /\/zod\/v4\/core\/core\.js$/ },
      handler: (code) => ({ code: `${code}\nconfig({ jitless: true });`, map: null }),
    },
  };
}
