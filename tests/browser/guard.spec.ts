import { test } from '../support/browser.ts';
import { serveOnLoopback } from '../support/endpoint.ts';

// These check the guard that every other browser test relies on, so each is expected to fail.

test.fail('a console error fails a test', async ({ page }) => {
  await page.goto('/');
  await Promise.all([page.waitForEvent('console'), page.evaluate(() => console.error('Oops'))]);
});

test.fail("a worker's request to another host fails a test", async ({ page, expectedErrors }) => {
  expectedErrors.push(/./);
  await page.goto('/');
  const worker = page.workers()[0] ?? (await page.waitForEvent('worker'));
  // Not one of the guard's hosts, yet only this test's own server should the guard let it through.
  const server = await serveOnLoopback((_, response) => response.end());
  const url = server.url.replace('127.0.0.1', 'elsewhere.localhost');
  await worker.evaluate((url) => fetch(url).then(Boolean, Boolean), url);
  await server.close();
});

for (const place of ['page', 'worker']) {
  test.fail(
    `a breach of the policy in the ${place} fails a test, even if it is caught`,
    async ({ page, expectedErrors }) => {
      expectedErrors.push(/./);
      await page.goto('/');
      const worker = page.workers()[0] ?? (await page.waitForEvent('worker'));
      // From a timer, since the policy does not bind what Playwright itself evaluates.
      const probe = () => void setTimeout(() => setTimeout('0'));
      // Without the report the test passes, which is then its failure.
      const logged = page
        .waitForEvent('console', (message) => message.type() === 'error')
        .catch(() => undefined);
      await (place === 'page' ? page.evaluate(probe) : worker.evaluate(probe));
      await logged;
    },
  );
}
