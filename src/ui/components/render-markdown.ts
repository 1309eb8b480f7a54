import DOMPurify from 'dompurify';
import { Marked } from 'marked';

const ALLOWED_TAGS = 'p br hr h3 strong del code pre blockquote ul ol li a table thead tbody tr th td'.split(
  ' ',
);

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

const markdown = new Marked({
  breaks: true,
  renderer: {
    // An issue about `<select>` should read as one, so markup is shown as text. Template comments are hidden.
    html: ({ text }) => escaped(text.replace(/<!--.*?-->/gs, '')),
    image: ({ text }) => escaped(`[image${text ? `: ${text}` : ''}]`),
    // In a pasted traceback, `__init__` and `a*b*c` are code, not emphasis.
    strong: ({ raw }) => raw.startsWith('_') && escaped(raw),
    em: ({ raw }) => escaped(raw),
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
    heading({ tokens }) {
      return `<h3>${this.parser.parseInline(tokens)}</h3>`;
    },
  },
});

/** Untrusted Markdown as nodes that run nothing and load nothing. */
export function renderMarkdown(source: string): DocumentFragment {
  const nodes =
    DOMPurify.sanitize(markdown.parse(source, { async: false }), {
      ALLOWED_TAGS,
      ALLOWED_ATTR: ['href'],
      ALLOWED_URI_REGEXP: /^https?:\/\//i,
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();
  for (const link of nodes.querySelectorAll('a'))
    Object.assign(link, { target: '_blank', rel: 'noreferrer' });
  // Code scrolls sideways, so the keyboard must be able to reach it.
  for (const block of nodes.querySelectorAll('pre')) block.tabIndex = 0;
  return nodes;
}

/** The first use compiles the parser, and takes many times as long as a later one. This gets it over with. */
export function warmUpMarkdown(): void {
  renderMarkdown('# A\n\nA `b` *c* [d](e).\n\n```\nf\n```\n\n- g\n\n> h\n');
}
