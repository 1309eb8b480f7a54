// An error shows up in one place, and is often made in a function
// that it calls.
// Try: follow callers too, or take a second hop.
export default async function explore({
  issue,
  files,
  graph,
  scout,
  note,
}) {
  const paths = await files();
  const places = [];

  // A frame is `lib/a.js:12` in JavaScript, and `lib/a.py", line 12`
  // in Python.
  for (const [, written, line] of issue.matchAll(
    /([\w./-]+\.\w+)(?::|", line )(\d+)/g,
  )) {
    const path = paths.find((path) =>
      `/${written}`.endsWith(`/${path}`),
    );
    if (!path) continue;
    const holdsLine = ({ spans }) =>
      spans.some(({ start, end }) => start <= line && line <= end);
    const frame =
      (await graph.entities(path)).findLast(holdsLine)?.id ?? path;
    const calls = (await graph.edges(frame)).filter(
      ({ from, kind }) => from === frame && kind === 'invoke',
    );
    note(frame, 'is in the stack, and makes', calls.length, 'calls');
    places.push(frame, ...calls.slice(0, 2).map(({ to }) => to));
  }

  if (places.length === 0)
    note('The issue has no stack trace, so scout answers alone.');
  return [...places, ...(await scout()).files];
}
