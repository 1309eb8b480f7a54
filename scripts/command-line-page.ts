// Prints docs/command-line.md, from the built command line's own help.
import { execFileSync } from 'node:child_process';

const helpOf = (...verb: string[]) =>
  execFileSync(process.execPath, ['dist/cli/main.js', ...verb, '--help'], { encoding: 'utf8' });
const block = (text: string) => `\`\`\`text\n${text}\n\`\`\``;

/** Help pads each group to its verb's longest flag, and wraps it to fit. */
const unpadded = (group: string) => group.replace(/\n {6,}/g, ' ').replace(/(?<=\S) {2,}/g, '  ');

const verbs = [...(helpOf().split('Commands:')[1] ?? '').matchAll(/^ {2}(?!help)(\w+)/gm)].map(
  ([, verb = '']) => verb,
);
const groupsOf = new Map(
  verbs.map((verb) => [
    verb,
    helpOf(verb)
      .replace(/^ +-h, --help.*\n/m, '')
      .trim()
      .split('\n\n')
      .map(unpadded),
  ]),
);
const explorerGroups = groupsOf.get('locate')?.filter((group) => group.startsWith('For ')) ?? [];

const sections = [...groupsOf].map(([verb, groups]) => {
  const own = groups.filter((group) => !explorerGroups.includes(group));
  const more =
    own.length < groups.length ? "\n\nIt also takes [the explorers' options](#explorers-options)." : '';
  return `## ${verb}\n\n${block(own.join('\n\n'))}${more}`;
});

console.log(
  [
    '# Command line',
    'This page is made from `dowser --help`, by `npm run docs`. Results go to standard output, and progress to standard error. Bad input exits with 1, and one line that names the cause.',
    ...sections,
    `## Explorers' options\n\n${block(explorerGroups.join('\n\n'))}`,
  ].join('\n\n'),
);
