import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { eventsOf } from '../../src/trace/events.ts';
import { summarize } from '../../src/trace/summary.ts';
import type { Trace } from '../../src/trace/trace.ts';
import { tinyGguf } from '../support/tiny-gguf.ts';
import { TinyReference } from '../support/tiny-reference.ts';
import { test, type App } from '../support/webgpu/firefox.ts';

const folder = mkdtempSync(join(tmpdir(), 'dowser-webgpu-'));
const MODEL = join(folder, 'tiny.gguf');
writeFileSync(MODEL, tinyGguf());
afterAll(() => rmSync(folder, { recursive: true }));

const status = (app: App) => app.textOf('dialog [role=status]', /is ready/);

/** The model's logits have a standard deviation of about 16. */
const NEAR_TIE = 2;
const OPENING = '{"thought":"';
const IN_A_STRING = String.fromCharCode(...Array.from({ length: 96 }, (_, at) => 32 + at));

/** For each character of the first thought, where the grammar allows nearly anything: how far from the best it was. */
function shortfallsIn({ events }: Trace): number[] {
  const [{ system, user }] = eventsOf(events, 'prompt');
  const [{ text, usage }] = eventsOf(events, 'reply');
  const [nudge] = eventsOf(events, 'nudge');
  const reference = new TinyReference(`system: ${system}\nuser: ${user}\n\n${nudge.text}\n`);
  expect(reference.tokensRead).toBe(usage.inputTokens);
  for (const character of OPENING) reference.shortfallOf(character, character);
  const [thought] = /^[^"\\]*/.exec(text.slice(OPENING.length))!;
  return [...thought].map((character) => reference.shortfallOf(character, IN_A_STRING));
}

async function openPicker(app: App): Promise<void> {
  await app.open('explore?explorer=shell');
  await app.click(/^Settings$/);
  await app.fill(/^Steps/, '1');
  await app.fill(/^Temperature/, '0');
  await app.click(/^Done$/);
  await app.click(/^Choose a model/);
}

test('a file runs on a simulated GPU only if that is allowed, and computes there what it does on the CPU', async ({
  app,
}) => {
  await openPicker(app);
  await app.openFile(MODEL);
  expect(await status(app)).toContain('On the CPU');
  await app.click(/^Close$/);
  const onCpu = await app.run();
  expect(onCpu.spec.agent?.model.backend).toBe('cpu');
  expect(onCpu.device.gpu).toBeUndefined();
  expect(await app.takeDispatches()).toBe(0);

  await app.click(/^Model:/);
  await app.click(/^Use the simulated GPU/);
  await app.click(/^Unload$/);
  await app.click(/^Load tiny.gguf$/);
  expect(await status(app)).toMatch(/On the GPU.*reads [\d,.]+ and writes [\d,.]+/);
  await app.screenshot('dialog');
  await app.click(/^Close$/);
  await app.takeDispatches();
  const onGpu = await app.run();
  expect(onGpu.spec.agent?.model.backend).toBe('gpu');
  expect(onGpu.device.gpu).toContain('simulated');
  expect(await app.textOf('section', /^Steps$/)).toContain('on the GPU');

  expect(await app.takeDispatches()).toBeGreaterThan(10 * summarize(onGpu.events).cost.outputTokens!);

  // The two round differently, so at a near tie they part for good. Each is held to the same exact arithmetic.
  expect(eventsOf(onGpu.events, 'prompt')).toEqual(eventsOf(onCpu.events, 'prompt'));
  for (const trace of [onCpu, onGpu]) {
    const shortfalls = shortfallsIn(trace);
    expect(shortfalls.length).toBeGreaterThan(20);
    expect(Math.max(...shortfalls)).toBeLessThan(NEAR_TIE);
  }
});

test('a catalogue model and one from an address get the GPU, and neither is recommended there', async ({
  app,
}) => {
  await openPicker(app);
  await app.click(/^Use the simulated GPU/);
  expect(await app.textOf('section', /^On the GPU or the CPU$/)).toContain('SmolLM2 360M');
  expect(await app.textOf('dialog[open]')).not.toContain('Suits this device');
  await app.click(/^Download SmolLM2 360M$/);
  expect(await status(app)).toMatch(/smollm2-360m.*On the GPU/s);
  await app.screenshot('catalogue');
  expect(await app.takeDispatches()).toBeGreaterThan(0);

  await app.click(/^Unload$/);
  await app.click(/^Online$/);
  await app.fill(/^Model's address/, `${app.url}/tuned.gguf`);
  await app.click(/^Add and download$/);
  expect(await status(app)).toMatch(/tuned.*On the GPU/s);
  expect(await app.takeDispatches()).toBeGreaterThan(0);
});

test('a GPU that llama.cpp passes over in silence is reported, and the CPU is offered', async ({ app }) => {
  app.isGpuHidden = true;
  await openPicker(app);
  await app.click(/^Use the simulated GPU/);
  await app.openFile(MODEL);
  expect(await app.textOf('dialog [role=alert]')).toContain('could not put this model on the GPU');
  await app.click(/^Run it on the CPU$/);
  expect(await status(app)).toContain('On the CPU');

  await app.page.reload();
  await app.click(/^Load tiny$/);
  expect(await status(app)).toContain('On the CPU');
});

test('the device check times wllama, and a GPU error then fails the run', async ({ app }) => {
  await openPicker(app);
  await app.click(/^Use the simulated GPU/);
  await app.openFile(MODEL);
  await status(app);
  await app.click(/^Close$/);

  await app.open('device');
  await app.click(/^Run the check$/);
  await app.find('li[aria-label=Agent] .tag', /trying/);
  // WebLLM's files are nowhere on loopback, and random weights do not know the capital of France.
  expect(await app.textOf('li', /^WebLLM$/)).toMatch(/failed\s+The download failed/);
  expect(await app.textOf('li', /^wllama$/)).toMatch(
    /capital of France.*On the GPU.*reads [\d,.]+ and writes/s,
  );

  await app.takeDispatches();
  await app.page.waitForFunction('dispatches.length > 0');
  await app.breakGpu();
  expect(await app.textOf('dialog [role=alert]')).toContain('The GPU stopped working');
  await app.find('button', /^Run it on the CPU$/);
  await app.click(/^Close$/);
  await app.find('li[aria-label=Agent] .tag', /failed/);
  const [{ events }] = await app.traces();
  expect(summarize(events)).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('GPU stopped'),
  });
});
