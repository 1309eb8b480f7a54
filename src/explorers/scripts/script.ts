import * as z from 'zod';
import { formatNumber } from '../../text/format.ts';
import { defineExplorer, type Explorer, type Need } from '../explorer.ts';
import type { ModelRole } from '../context.ts';
import { setting, type Settings } from '../settings.ts';

export const MAX_CODE_LENGTH = 100_000;

const FIRST_CODE = `export default async function explore({ scout }) {
  const { files } = await scout();
  return files.map(({ path }) => path);
}
`;

export const guestLimits = (seconds: number) =>
  z.object({
    timeLimit: setting(z.int().min(1).max(3600).default(seconds), {
      description: 'Seconds for a task, without the wait for a model',
    }),
    modelCalls: setting(z.int().min(1).max(1000).default(30), { description: 'The most replies for a task' }),
  });
export type GuestLimits = z.infer<ReturnType<typeof guestLimits>>;

const config = z.object({
  code: setting(
    z
      .string()
      .max(MAX_CODE_LENGTH, `A script may have ${formatNumber(MAX_CODE_LENGTH)} characters.`)
      .default(FIRST_CODE),
    { title: 'Script', control: 'script' },
  ),
  ...guestLimits(20).shape,
});

/** What must be ready before a script starts, by the call that shows it. */
const NEEDS: [Need, string][] = [
  ['index', 'bm25'],
  ['graph', String.raw`graph\s*\.\s*\w+`],
  ['scout', 'scout'],
  ['sandbox', 'sh'],
];
const MODELS: [ModelRole, string][] = [
  ['main', String.raw`model\s*\.\s*chat`],
  ['encoder', 'embed'],
];
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"/g;

function configure({ code }: Settings): Explorer {
  const bare = (typeof code === 'string' ? code : FIRST_CODE)
    .slice(0, MAX_CODE_LENGTH)
    .replace(COMMENT_OR_STRING, '');
  const isCalled = (name: string) =>
    new RegExp(String.raw`\b${name}\s*\(`).test(bare) &&
    !new RegExp(String.raw`\b(function|const|let)\s+${name}\b`).test(bare);
  const calledAmong = <Kind>(kinds: [Kind, string][]) =>
    kinds.filter(([, name]) => isCalled(name)).map(([kind]) => kind);

  const explorer = defineExplorer({
    name: 'script',
    title: 'Script',
    summary: 'Your own JavaScript or TypeScript, in a sandbox.',
    config,
    models: calledAmong(MODELS),
    needs: ['interpreter', ...calledAmong(NEEDS)],
    async explore(context, { code, ...limits }) {
      const { serveGuest } = await import('./guest.ts');
      return serveGuest(context, await context.startScript(code), limits);
    },
  });
  return { ...explorer, with: configure };
}

/** A user's code is a setting of this explorer, so it is saved, shared and fingerprinted as any setting is. */
export const script = configure({});

/** The script among an explorer's settings, or in a spec's `config`. */
export function codeIn(settings: Record<string, unknown> | undefined): string | undefined {
  return typeof settings?.code === 'string' ? settings.code : undefined;
}
