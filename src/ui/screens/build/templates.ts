const CODE = import.meta.glob<string>('../../../../examples/templates/*.js', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export interface Template {
  /** What a copy of it is saved as. */
  name: string;
  title: string;
  /** What its opening comment says before "Try". */
  about: string;
  code: string;
}

/** By file, from the simplest up. */
const TITLES = {
  'count-words': 'Count words',
  'your-own-bm25': 'Your own BM25',
  'fuse-rankings': 'Fuse two rankings',
  'follow-the-stack': 'Follow a stack trace',
  'use-history': 'Use git history',
  embeddings: 'Embeddings',
  'two-stages': 'Two stages, with a model',
  'agent-with-a-tool': 'An agent with your own tool',
};

export const TEMPLATES: readonly Template[] = Object.entries(TITLES).map(([name, title]) => {
  const code = Object.entries(CODE).find(([path]) => path.endsWith(`/${name}.js`))?.[1] ?? '';
  return {
    name,
    title,
    code,
    about: code
      .slice(0, code.indexOf('// Try'))
      .replace(/\s*\/\/ /g, ' ')
      .trim(),
  };
});
