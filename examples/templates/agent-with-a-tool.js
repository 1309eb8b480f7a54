// An agent is a loop: ask the model, run its tool, show it the
// result.
// Try: give it a second tool, such as sh(`grep -rl ${word} .`).
const STEPS = 3;

export default async function explore({
  issue,
  scout,
  graph,
  model,
}) {
  const paths = (await scout()).files.map(({ path }) => path);
  if (paths.length === 0) return [];

  // Your own tool: the names of what a file defines.
  async function outline(path) {
    const names = (await graph.entities(path))
      .slice(1, 30)
      .map(({ id }) => id.slice(path.length + 1));
    return `${path} defines: ${names.join(', ') || 'nothing'}`;
  }

  const chat = await model.chat({
    system: `Find the file that must change to fix the issue. Reply with JSON: a "thought", an "action" and a "file".
The action "outline" shows what the file defines, and "answer" ends the search.`,
    user: `${issue.slice(0, 1500)}\n\nFiles:\n${paths.join('\n')}`,
  });

  for (let step = 1; step <= STEPS; step++) {
    const action = {
      enum: step < STEPS ? ['outline', 'answer'] : ['answer'],
    };
    const properties = {
      thought: { type: 'string' },
      action,
      file: { enum: paths },
    };
    const reply = await chat.ask({ type: 'object', properties });
    if (!reply) break;
    if (reply.action === 'answer') return [reply.file, ...paths];
    await chat.show(await outline(reply.file));
  }
  return paths;
}
