import { expect, test } from '../support/browser.ts';
import { serveOnLoopback } from '../support/endpoint.ts';

/**
 * Every other browser test relies on the guard. The test is expected to fail only from here on, where all that is
 * left to fail it is the guard.
 */
async function expectFailureFor(guard: () => string[], problem: RegExp): Promise<void> {
  await expect.poll(guard).toContainEqual(expect.stringMatching(problem));
  test.fail();
}

test('a console error fails a test', async ({ page, guard }) => {
  await page.goto('/');
  await page.evaluate(() => console.error('Oops'));
  await expectFailureFor(guard, /^Oops$/);
});

// A proxy is asked for each in its own way.
for (const scheme of ['http', 'https']) {
  test(`a worker's ${scheme} request to another host fails a test`, async ({
    page,
    expectedErrors,
    guard,
  }) => {
    expectedErrors.push(/./);
    await page.goto('/');
    const worker = page.workers()[0] ?? (await page.waitForEvent('worker'));
    // Not one of the guard's hosts, yet only this test's own server should the guard let it through.
    const server = await serveOnLoopback((_, response) => response.end());
    const url = server.url.replace('http://127.0.0.1', `${scheme}://elsewhere.localhost`);
    await worker.evaluate((url) => fetch(url).then(Boolean, Boolean), url);
    await server.close();
    await expectFailureFor(guard, new RegExp(`^A request left loopback: ${scheme}://elsewhere\\.localhost`));
  });
}

for (const place of ['page', 'worker']) {
  test(`a breach of the policy in the ${place} fails a test, even if it is caught`, async ({
    page,
    expectedErrors,
    guard,
  }) => {
    expectedErrors.push(/./);
    await page.goto('/');
    const worker = page.workers()[0] ?? (await page.waitForEvent('worker'));
    // From a timer, since the policy does not bind what Playwright itself evaluates.
    const probe = () => void setTimeout(() => setTimeout('0'));
    await (place === 'page' ? page.evaluate(probe) : worker.evaluate(probe));
    await expectFailureFor(guard, /Content Security Policy/);
  });
}
