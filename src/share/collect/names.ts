import { foldersOf } from '../../snapshot/paths.ts';
import type { Origin } from './submission.ts';

/** Moodle's "Download all submissions" starts a student's folder or file with their name. */
const MOODLE_NAME = /(?:^|\/)([^/]+?)_\d+_assignsubmission_/;
const ENDINGS = /(\.(dowser|predictions|traces|atif|locagent))?(\.[a-z]{2,6})?$/i;
/** Dowser and others give every student's file one of these. */
const COMMON_NAME = /^(predictions|traces|trajectory|loc_outputs|links?|results?|out)$/i;

/** Whose each of these files seems to be: the name of the outermost folder or file that they do not all share. */
export function originsOf(paths: readonly string[]): Origin[] {
  const shared = foldersOf(paths[0] ?? '').filter((folder) =>
    paths.every((path) => path.startsWith(`${folder}/`)),
  );
  return paths.map((source) => {
    const parts = source.split('/');
    const names = parts.map((part, at) =>
      at === parts.length - 1 ? part.replace(ENDINGS, '') : part.replace(/\.zip$/i, ''),
    );
    const filedAs = names.slice(0, shared.length + 1).findLast((name) => !COMMON_NAME.test(name));
    return { source, listedAs: MOODLE_NAME.exec(source)?.[1], filedAs };
  });
}
