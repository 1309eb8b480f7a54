export interface Help {
  /** What it is a member of. Absent for the context's own. */
  of?: 'graph' | 'model' | 'chat' | 'console';
  name: string;
  /** Absent for what is not a function. */
  parameters?: string;
  gives: string;
}

/** What completion, the tooltips and the list of help all show. */
export const CONTEXT_HELP: readonly Help[] = [
  { name: 'issue', gives: "The issue's text. Its first line is the title." },
  { name: 'files', parameters: '', gives: 'Every path in the repository.' },
  {
    name: 'read',
    parameters: 'path',
    gives: "A file's text, or undefined if it is missing, binary or secret.",
  },
  {
    name: 'scout',
    parameters: 'functionCount?',
    gives:
      "{ files, functions, runnersUp }: scout's ten files as { path, score, probability, reasons }, its best functions as { id, path, score }, and the next 50 paths.",
  },
  {
    name: 'bm25',
    parameters: 'query, limit?',
    gives:
      '{ files, runnersUp }: the ten best files of a keyword search as { path, score, terms }, and the next 50 paths.',
  },
  {
    name: 'sh',
    parameters: 'command, maxBytes?',
    gives: 'The output of a read-only command, such as grep, find or cat.',
  },
  {
    name: 'history',
    parameters: '',
    gives:
      'Earlier commits, newest first, as { time, message, paths }. Empty if the snapshot has no git history.',
  },
  { name: 'note', parameters: '...parts', gives: 'Adds a line to the trace.' },
  { of: 'console', name: 'log', parameters: '...parts', gives: 'The same as note().' },
  {
    name: 'graph',
    gives: 'The files, classes and functions, and how they contain, import, invoke and inherit.',
  },
  {
    of: 'graph',
    name: 'entities',
    parameters: 'path?',
    gives:
      'A file with its classes and functions, as { id, kind, path, spans }. Without a path, all of them.',
  },
  {
    of: 'graph',
    name: 'edges',
    parameters: 'id?',
    gives: 'The edges that start or end at an entity, as { from, to, kind }. Without an id, all of them.',
  },
  {
    of: 'graph',
    name: 'sources',
    parameters: 'ids',
    gives: 'The text of each file, class or function, in one call.',
  },
  {
    of: 'graph',
    name: 'search',
    parameters: '{ terms }',
    gives: 'Text for a model: the entities that match some words.',
  },
  {
    of: 'graph',
    name: 'traverse',
    parameters: '{ ids, hops? }',
    gives: 'Text for a model: the neighbours of some entities.',
  },
  {
    of: 'graph',
    name: 'retrieve',
    parameters: '{ ids }',
    gives: 'Text for a model: the code of some entities.',
  },
  {
    name: 'embed',
    parameters: 'texts',
    gives: 'A vector of length 1 for each text. A script that calls it needs an encoder.',
  },
  { name: 'model', gives: 'The language model. A script that calls model.chat() needs one.' },
  {
    of: 'model',
    name: 'chat',
    parameters: '{ system, user }',
    gives: 'A new chat, with ask(), show() and tell().',
  },
  {
    of: 'chat',
    name: 'ask',
    parameters: 'schema',
    gives: "The model's next reply, held to a JSON Schema. It is undefined if the reply does not fit.",
  },
  { of: 'chat', name: 'show', parameters: 'output', gives: "Shows the model a tool's output." },
  { of: 'chat', name: 'tell', parameters: 'text', gives: 'Tells the model anything else.' },
];

/** Such as `await graph.edges(id?)`. */
export function signatureOf({ of, name, parameters }: Help): string {
  const path = of ? `${of}.${name}` : name;
  if (parameters === undefined) return path;
  return `${['note', 'log'].includes(name) ? '' : 'await '}${path}(${parameters})`;
}

/** What may follow `owner.`, or stand alone. */
export function membersOf(owner: string | undefined): Help[] {
  const isContext = owner === undefined || ['context', 'ctx'].includes(owner);
  return CONTEXT_HELP.filter(({ of }) => of === (isContext ? undefined : owner));
}
