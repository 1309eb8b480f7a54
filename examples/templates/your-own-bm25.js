// BM25: a word counts for more if it is rare, and for less each time
// that it repeats.
// Try: change K1 and B, or split camelCase into words.
const K1 = 1.2; // How soon repeats stop counting.
const B = 0.75; // How much a long file is held back.

export default async function explore({ issue, files, graph }) {
  const words = [
    ...new Set(issue.toLowerCase().match(/[a-z_]\w{3,}/g)),
  ].slice(0, 40);
  const paths = (await files()).filter((path) =>
    /\.(py|m?[jt]sx?|java|go|rs)$/.test(path),
  );
  const texts = (await graph.sources(paths)).map((text) =>
    text.toLowerCase(),
  );
  const meanLength =
    texts.reduce((sum, text) => sum + text.length, 0) / texts.length;

  const scored = paths.map((path) => ({ path, score: 0 }));
  for (const word of words) {
    const counts = texts.map((text) => text.split(word).length - 1);
    const holders = counts.filter((count) => count > 0).length;
    const rarity = Math.log(
      1 + (paths.length - holders + 0.5) / (holders + 0.5),
    );
    counts.forEach((count, at) => {
      const length = 1 - B + (B * texts[at].length) / meanLength;
      scored[at].score +=
        (rarity * count * (K1 + 1)) / (count + K1 * length);
    });
  }
  return scored.sort((a, b) => b.score - a.score).slice(0, 10);
}
