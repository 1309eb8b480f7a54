// An encoder turns a text into a vector. Texts that mean the same
// point the same way.
// Try: add the similarity to scout's score, instead of sorting by it
// alone.
export default async function explore({
  issue,
  scout,
  graph,
  embed,
}) {
  const { functions } = await scout(20);
  const ids = functions.map(({ id }) => id);
  const sources = await graph.sources(ids);

  const passages = ids.map(
    (id, at) => `${id}\n${sources[at].slice(0, 400)}`,
  );
  const [query, ...vectors] = await embed([
    issue.slice(0, 1200),
    ...passages,
  ]);

  const cosine = (vector) =>
    vector.reduce((sum, value, at) => sum + value * query[at], 0);
  const scored = ids.map((id, at) => ({
    id,
    similarity: cosine(vectors[at]),
  }));
  return scored
    .sort((a, b) => b.similarity - a.similarity)
    .map(({ id }) => id);
}
