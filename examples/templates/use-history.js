// A file that needed many fixes lately will probably need another.
// Try: count only commits whose message shares a word with the issue.
export default async function explore({ scout, history, note }) {
  // Newest first, and none from after the issue.
  const commits = await history();
  if (commits.length === 0)
    note('This snapshot has no git history. One from a clone has.');

  const fixes = new Map();
  commits.forEach(({ message, paths }, age) => {
    if (!/\b(fix|bug)/i.test(message)) return;
    for (const path of paths)
      fixes.set(path, (fixes.get(path) ?? 0) + 0.99 ** age);
  });

  const { files } = await scout();
  const scored = files.map(({ path, score }) => ({
    path,
    score: score + Math.log1p(fixes.get(path) ?? 0),
  }));
  return scored.sort((a, b) => b.score - a.score);
}
