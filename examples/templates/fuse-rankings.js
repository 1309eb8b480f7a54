// Two rankings vote. A file gets 1 / (K + its rank) from each.
// Try: change the weights, or add a search for the title alone.
const K = 3;

export default async function explore({ issue, scout, bm25 }) {
  const votes = new Map();
  function vote({ files }, weight) {
    files.forEach(({ path }, at) => {
      votes.set(path, (votes.get(path) ?? 0) + weight / (K + at + 1));
    });
  }

  vote(await scout(), 1);
  vote(await bm25(issue), 0.5);

  const scored = [...votes].map(([path, score]) => ({ path, score }));
  return scored.sort((a, b) => b.score - a.score).slice(0, 10);
}
