import * as z from 'zod';
import { localName } from '../graph/containment.ts';
import { baseName } from '../snapshot/paths.ts';
import { chooseFrom, type Entry } from './choose-from.ts';
import type { Context } from './context.ts';
import { clip } from './cut-issue.ts';
import { defineExplorer } from './explorer.ts';

const FILES_QUESTION = `You find the files that must change to fix an issue. You are shown files of the repository, under their folders. A file's id is its whole path: the folder and then the name.`;
const FUNCTIONS_QUESTION = `You find the functions that must change to fix an issue. You are shown the skeletons of some files: the name and first line of each class and function. An id is the file's path, a colon and the name.`;

/** Tests, documents, other people's code and assets. A `test` folder inside a package may be part of the product. */
const LEFT_OUT = [
  /(^|\/)(\.[^/]+|tests|__tests__|src\/test|testdata|docs?|node_modules|site-packages|vendor)\/|^(test|spec)\//,
  /(^|\/)test_[^/]*$|[_.](test|spec)\.\w+$/,
  /\.(md|rst|txt|[pm]o|png|jpe?g|gif|svg|ico|woff2?|ttf|pdf|zip|gz|csv|lock|map|min\.js)$/i,
];
const MAX_SIGNATURE_LENGTH = 100;

/** A fixed pipeline. The model has no tools, and answers two questions: which files, and which of their functions. */
export const agentless = defineExplorer({
  name: 'agentless',
  title: 'Fixed pipeline',
  summary: "A model picks files from the repository's structure, then functions from their skeletons.",
  config: z.object({
    picks: z
      .int()
      .min(1)
      .max(10)
      .default(5)
      .describe('The most files, and functions, that the model may name'),
  }),
  models: ['main'],
  needs: ['graph'],
  async explore(context, { picks }) {
    const files = await chooseFrom(context, structureOf(await context.files()), FILES_QUESTION, picks);
    const skeletons: Entry[] = [];
    for (const path of files) skeletons.push(...(await skeletonOf(context, path)));
    return [...files, ...(await chooseFrom(context, skeletons, FUNCTIONS_QUESTION, picks))];
  },
});

function structureOf(paths: string[]): Entry[] {
  const kept = paths.filter((path) => !LEFT_OUT.some((pattern) => pattern.test(path)));
  return (kept.length > 0 ? kept : paths)
    .map((id) => ({ id, heading: id.replace(/[^/]*$/, '') || '(the root)', line: baseName(id) }))
    .sort((a, b) => Number(a.heading > b.heading) - Number(a.heading < b.heading));
}

async function skeletonOf({ graph, read }: Context, path: string): Promise<Entry[]> {
  const lines = (await read(path))?.split('\n') ?? [];
  return (await graph.entities(path)).flatMap((entity) => {
    const [span] = entity.spans;
    if (!span || entity.path !== path) return [];
    const name = localName(entity);
    // A definition may start with decorators, so its signature is the first line that names it.
    const signature = lines
      .slice(span.start - 1, span.end)
      .find((line) => line.includes(name.replace(/.*\./, '')));
    return {
      id: entity.id,
      heading: path,
      line: `${name}: ${clip(signature?.trim() ?? '', MAX_SIGNATURE_LENGTH)}`,
    };
  });
}
