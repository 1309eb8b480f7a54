// Scout makes a shortlist for nothing, and a model is asked only when
// scout is unsure.
// Try: move the threshold, and watch the score and the tokens.
const SURE_ENOUGH = 0.5;

export default async function explore({ issue, scout, model, note }) {
  const { files } = await scout();
  if (files.length < 2 || files[0].probability > SURE_ENOUGH) {
    note('Scout is sure enough, so the model is not asked.');
    return files;
  }

  const paths = files.slice(0, 5).map(({ path }) => path);
  const chat = await model.chat({
    system:
      'Which file must change to fix the issue? Reply with JSON: {"file": PATH}',
    user: `${issue.slice(0, 1500)}\n\nFiles:\n${paths.join('\n')}`,
  });
  // The schema holds the model to one of these paths.
  const reply = await chat.ask({
    type: 'object',
    properties: { file: { enum: paths } },
  });
  return reply ? [reply.file, ...files] : files;
}
