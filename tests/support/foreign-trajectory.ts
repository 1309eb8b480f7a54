export const call = (function_name: string, input: object, output = 'ok') => ({
  tool_calls: [{ tool_call_id: 'c', function_name, arguments: input }],
  observation: { results: [{ source_call_id: 'c', content: output }] },
});

/** As another agent would write it: a prompt, and then a step every ten seconds. */
export function foreignTrajectory(prompt: string, replies: object[], rest: object = {}) {
  const metrics = { prompt_tokens: 1000, completion_tokens: 50 };
  const steps = [
    { source: 'system', message: 'You fix bugs.' },
    { source: 'user', message: prompt },
    ...replies.map((reply) => ({ source: 'agent', message: 'Let me look.', metrics, ...reply })),
  ];
  return {
    schema_version: 'ATIF-v1.6',
    session_id: 'session',
    agent: { name: 'fixer', version: '2.1', model_name: 'large' },
    steps: steps.map((step, at) => ({
      step_id: at + 1,
      timestamp: new Date(Date.UTC(2026, 0, 1, 0, 0, 10 * at)).toISOString(),
      ...step,
    })),
    ...rest,
  };
}
