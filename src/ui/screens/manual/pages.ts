import { Marked } from 'marked';
import { hrefOf } from '../../../app/route.ts';

const ROOT = '../../../../';

const texts = import.meta.glob<string>(
  ['../../../../docs/*.md', '../../../../datasets/*/README.md', '../../../../C*.md'],
  {
    query: '?raw',
    import: 'default',
  },
);
const pictures = import.meta.glob<string>('../../../../docs/*.{png,svg}', {
  eager: true,
  query: '?url',
  import: 'default',
});

export const CONTENTS = 'README';

const nameOf = (path: string) => path.replace(/^docs\/|\.md$/g, '');

/** The files of the project that a page is made from are our own, so their HTML is trusted. */
export async function renderPage(name: string): Promise<string> {
  const [key, read] = Object.entries(texts).find(([key]) => nameOf(key.slice(ROOT.length)) === name) ?? [];
  if (key === undefined || !read) throw new Error(`The manual has no page "${name}".`);

  const base = new URL(key.slice(ROOT.length), 'file:///');
  const marked = new Marked({
    walkTokens(token) {
      if (token.type !== 'image' && token.type !== 'link') return;
      const { protocol, pathname, hash } = new URL(token.href as string, base);
      if (protocol !== 'file:') return;
      const path = pathname.slice(1);
      token.href =
        pictures[ROOT + path] ??
        hrefOf('manual', { page: nameOf(path), section: hash.slice(1) || undefined });
    },
    renderer: {
      // The app's name is the page's first heading.
      heading({ tokens, depth, text }) {
        return `<h${depth + 1} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth + 1}>`;
      },
    },
  });
  const html = await marked.parse(await read());
  // They scroll sideways, so the keyboard must be able to reach them.
  return html.replace(/<(pre|table)>/g, '<$1 tabindex="0">');
}

/** As GitHub makes them. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');
}
