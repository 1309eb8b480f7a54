import type { Command } from 'commander';
import { copyFile, cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { bytesOf, HOSTED_ID, PAGE, type HostedList } from '../../app/offline/site-list.ts';
import { SELECTION } from '../../datasets/catalogue.ts';
import { DEFAULT_SEED } from '../../explorers/settings.ts';
import { formatBytes, formatCount } from '../../text/format.ts';
import { atPath, makeFolder, refuseUsedFolder } from '../files.ts';
import { siteFolder } from '../site/folder.ts';
import { hostedModel, hostedPack } from '../site/hosted-files.ts';
import { sealSite } from '../site/seal.ts';
import { benchmarkNamed, importDataset } from './import.ts';
import { pack as packDataset } from './pack.ts';

interface SiteOptions {
  out: string;
  model?: string[];
  pack?: string[];
  gitDirs?: string;
}

export function addSite(program: Command): void {
  program
    .command('site')
    .description('build a copy of the app to host, with chosen models and packs inside it')
    .requiredOption('--out <dir>', 'a new or empty folder')
    .option('--model <path...>', 'GGUF files, and folders of WebLLM models')
    .option(
      '--pack <file...>',
      `files made by "dowser pack", or a benchmark to download and pack, such as ${SELECTION.key}`,
    )
    .option(
      '--git-dirs <file>',
      'for such a benchmark, a JSON file that maps owner/name to a local git directory',
    )
    .action(async (options: SiteOptions) => {
      const scratch = await mkdtemp(join(tmpdir(), 'dowser-site-'));
      await buildSite(options, scratch).finally(() => rm(scratch, { recursive: true }));
    });
}

async function buildSite(
  { out, model = [], pack = [], gitDirs }: SiteOptions,
  scratch: string,
): Promise<void> {
  const built = siteFolder();
  await refuseUsedFolder(out);
  const models = await Promise.all(model.map(hostedModel));
  const packs = [];
  for (const source of pack) packs.push(await hostedPack(await packFileFor(source, scratch, gitDirs)));
  const list = { models: models.map(({ entry }) => entry), packs: packs.map(({ entry }) => entry) };
  refuseRepeats(list.models, 'model');
  refuseRepeats(list.packs, 'pack');

  await atPath(out, () => cp(built, out, { recursive: true }));
  for (const { entry, copies } of [...models, ...packs]) {
    console.error(`Copying ${entry.name}, ${formatBytes(entry.bytes)}`);
    for (const { from, to } of copies) {
      await makeFolder(dirname(join(out, to)));
      await atPath(join(out, to), () => copyFile(from, join(out, to)));
    }
  }
  await listInPage(join(out, PAGE), list);
  const { files } = await sealSite(out);

  const size = formatBytes(bytesOf([...files, ...list.models, ...list.packs]));
  console.log(
    `The app, ${formatCount(models.length, 'model')} and ${formatCount(packs.length, 'pack')} in ${out}, ${size}`,
  );
  if (list.models.length > 0 && list.models.every(({ library }) => library))
    console.error(
      'With no GGUF file in the site, a laptop without a GPU is offered one from huggingface.co.',
    );
}

/** A benchmark's name stands for a pack of it, which is made in `scratch`. */
async function packFileFor(source: string, scratch: string, gitDirs?: string): Promise<string> {
  const benchmark = await benchmarkNamed(source);
  if (!benchmark) return source;
  const { key, name, credit } = benchmark;
  const [dataset, out] = [join(scratch, key), join(scratch, `${key}.dowser`)];
  await importDataset([source], { out: dataset });
  await packDataset({
    dataset,
    out,
    name,
    credit,
    gitDirs,
    labels: true,
    history: true,
    sampleSeed: DEFAULT_SEED,
  });
  return out;
}

/** The app tells them apart by name. */
function refuseRepeats(entries: { name: string }[], noun: string): void {
  const repeated = entries.map(({ name }) => name).find((name, at, names) => names.indexOf(name) < at);
  if (repeated !== undefined) throw new Error(`More than one ${noun} is named ${repeated}.`);
}

async function listInPage(page: string, list: HostedList): Promise<void> {
  const json = JSON.stringify(list).replaceAll('<', '\\u003c');
  const script = `<script type="application/json" id="${HOSTED_ID}">${json}</script>`;
  await writeFile(
    page,
    (await readFile(page, 'utf8')).replace('</head>', (end) => script + end),
  );
}
