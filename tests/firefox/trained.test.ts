import { join } from 'node:path';
import { expect } from 'vitest';
import { eventsOf } from '../../src/trace/events.ts';
import { summarize } from '../../src/trace/summary.ts';
import { writeFileSync } from 'node:fs';
import { folderOf } from '../support/folders.ts';
import { zipOf } from '../support/own-code.ts';
import { COSINES, ENCODER_FOLDER, FILES, ISSUE } from '../support/real-encoder.ts';
import { test } from '../support/webgpu/firefox.ts';

/** Made by scripts/test-model.ts. */
const MODEL = join(import.meta.dirname, '../../.cache/models/SmolLM2-135M-Instruct-Q8_0.gguf');

test("the catalogue's encoder gives its publisher's cosines on WebGPU", async ({ app }) => {
  const zip = join(folderOf(), 'app.zip');
  writeFileSync(zip, zipOf('app', FILES).buffer);
  await app.open('explore?task=own&explorer=dense');
  await (await (await app.find('label', /Choose an archive/)).$('input'))!.uploadFile(zip);
  await (await app.page.waitForSelector('textarea'))!.type(ISSUE);
  await app.click(/^Choose an encoder/);
  await app.click(/^Use the simulated GPU/);
  await app.openFile(`${ENCODER_FOLDER}.gguf`);
  expect(await app.textOf('button, [role=alert]', /^Encoder:|GPU stopped|llama\.cpp/)).toMatch(/GPU\s*$/);
  await app.takeDispatches();

  const { spec, events } = await app.run();
  expect(spec.encoder?.backend).toBe('gpu');
  expect(await app.takeDispatches()).toBeGreaterThan(4 * 12);
  expect(summarize(events).ranking).toEqual(
    Object.entries(COSINES).map(([path, cosine]) => ({ path, score: expect.closeTo(cosine, 2) })),
  );
});

test('a trained model explores a starter task on WebGPU, and its trace survives a reload', async ({
  app,
}) => {
  await app.open('explore?explorer=shell');
  await app.click(/^Settings$/);
  await app.fill(/^Steps/, '2');
  await app.click(/^Done$/);
  await app.click(/^Choose a model/);
  await app.click(/^Use the simulated GPU/);
  await app.openFile(MODEL);
  // A wrong answer in the self-test would leave the dialog open, with a warning.
  expect(await app.textOf('button, [role=alert]', /^Model:|GPU stopped|capital|llama\.cpp/)).toMatch(
    /^Model:.*GPU/s,
  );
  expect(await app.page.$('dialog[open]')).toBeNull();
  await app.click(/^Model:/);
  console.log(await app.textOf('dialog [role=status]'));
  await app.click(/^Close$/);
  await app.takeDispatches();

  const { spec, device, events } = await app.run();
  const dispatches = await app.takeDispatches();
  const { status, message, cost } = summarize(events);
  console.log({ status, message, dispatches, device, ...cost }, eventsOf(events, 'reply'));
  expect(status).toBe('answered');
  expect(spec.agent?.model.backend).toBe('gpu');
  expect(cost.toolCalls).toBeGreaterThan(0);
  // Each token that is written passes through all thirty layers.
  expect(dispatches).toBeGreaterThan(30 * cost.outputTokens!);

  const shown = () => Promise.all([/^Steps$/, /^Score$/].map((name) => app.textOf('section', name)));
  const before = await shown();
  console.log(before.join('\n\n'));
  expect(before[0]).toContain('on the GPU');
  await app.page.reload();
  expect(await shown()).toEqual(before);
});
