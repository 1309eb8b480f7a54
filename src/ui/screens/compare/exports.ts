import { csvBlob } from '../../../app/save-file.ts';
import { toMarkdown } from '../../../scoring/exports/text.ts';
import type { Compare } from '../../components/compare/compare.svelte.ts';
import { figureOf, type Figure } from '../../components/figure/figure.ts';
import { toPng, toSvg } from '../../components/figure/images.ts';
import { LOCAGENT } from './published.ts';

export interface Export {
  label: string;
  fileName: string;
  /** `undefined` if it was cancelled. */
  make: () => Promise<Blob | undefined> | Blob;
}

/** The files that can be made of what is on show. */
export function exportsOf({ choices, shown, report, reports, escalating }: Compare): Export[] {
  if (choices.tab === 'published') return imagesOf(() => LOCAGENT, 'locagent-as-published');
  if (choices.tab === 'class' || !shown || !report) return [];

  const { comparison, question, title } = shown;
  const stem = `${title} ${question.metric.label}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  return [
    ...imagesOf(() => escalating?.figure ?? figureOf(comparison, question, title), stem),
    {
      label: 'CSV',
      fileName: `${stem}.csv`,
      async make() {
        const [full, { toCsv }] = await Promise.all([
          reports.inFull(report.request),
          import('../../../scoring/exports/csv.ts'),
        ]);
        return full?.comparison && csvBlob(toCsv(full.comparison, title));
      },
    },
    {
      label: 'Markdown',
      fileName: `${stem}.md`,
      make: () => new Blob([toMarkdown(comparison, question, title)], { type: 'text/markdown' }),
    },
  ];
}

function imagesOf(figure: () => Figure, stem: string): Export[] {
  return [
    { label: 'SVG', fileName: `${stem}.svg`, make: () => toSvg(figure()) },
    { label: 'PNG', fileName: `${stem}.png`, make: () => toPng(figure()) },
  ];
}
