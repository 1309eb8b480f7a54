// Ranks files by how many of the title's words they hold.
// Try: count the whole issue's words, or give a word in the path more
// points.
export default async function explore({ issue, files, graph, note }) {
  const title = issue.split('\n')[0].toLowerCase();
  const words = [...new Set(title.match(/\w{4,}/g))];
  note('Looking for', words.join(', '));

  const paths = (await files()).filter((path) =>
    /\.(py|m?[jt]sx?|java|go|rs)$/.test(path),
  );
  // The same as read() for each, in one call.
  const texts = await graph.sources(paths);

  const scored = paths.map((path, at) => {
    const text = texts[at].toLowerCase();
    return {
      path,
      score: words.filter((word) => text.includes(word)).length,
    };
  });
  return scored.sort((a, b) => b.score - a.score).slice(0, 10);
}
