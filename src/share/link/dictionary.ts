/**
 * What links have in common, which deflate may refer to and a link need not hold. Every link of version 1
 * depends on each character of it, so it never changes. The most used parts come last, where they are cheapest.
 */
export const DICTIONARY = new TextEncoder().encode(
  [
    'I need to find where the is defined implemented handled. Let me search for the function that handles ',
    'Look at the code of the method in the source file to check how it is called and used. The issue is about ',
    'error when the value option should be most likely to need the fix. Now I will read the relevant lines of ',
    'The budget of steps tokens ran out before an answer. replies in a row could not be parsed. ',
    String.raw`<think>\n\n</think>\n\n`,
    '{"kind":"file","url":"https://raw.githubusercontent.com/.github.io/.dowser.json","fingerprint":"',
    '{"kind":"comparison","title":"Starter","choices":{"metric":"hit@3","cost":"time","gate":"hard"},"taskIds":["',
    '"],"sets":[{"id":"","name":"","predictions":[{"instance_id":"","predicted_files":["","predicted_functions":["',
    '"],"status":"answered","agent_ms":,"input_tokens":,"cached_tokens":,"output_tokens":},{"instance_id":"',
    '"engine":"wllama","name":"SmolLM2-Instruct-Q4_K_M.gguf-Q8_0.gguf"engine":"endpoint","name":"',
    'Qwen2.5-Coder-1.5B-Instruct Llama-3.2-1B gemma-4-E2B Qwen3.5-0.8B Qwen3-0.6B Qwen3-4B-q4f32_1-MLC',
    '{"kind":"setup","dataset":"starter@1","sample":{"size":12,"seed":1},"repeats":1,',
    '"model":{"engine":"webllm","name":"Qwen3-1.7B-q4f16_1-MLC","contextTokens":8192},',
    '"explorers":["bm25","scout","rerank","shell","graph","agent","guided","cascade"]}',
    '"cascade":{"threshold":0.5,"triggers":["empty","missing","unsure","disagrees"],"cheap":"scout","strong":"',
    '{"kind":"run","startedAt":"2026-","spec":{"versions":{"format":1,"tools":1},"task":{"id":"","repo":"',
    '","dataset":"starter@1"},"snapshot":"","explorer":"","scout":{"version":1,"ignore":[]},"agent":{"model":',
    '"prompt":{"id":"shell@1"},"tools":["shell","SearchEntity","TraverseGraph","RetrieveEntity"],',
    '"temperature":0.3,"seed":1,"budgets":{"steps":10,"tokens":40000},"samples":1,',
    '"graph":{"hops":3,"edgeKinds":["contain","import","invoke","inherit"]},',
    '"strict":false,"sandbox":"built-in"}},"steps":[{"type":"shortlist","hash":"',
    '{"type":"escalation","status":"invalid","message":"","reasons":[],',
    '{"type":"sample","number":1,"status":"answered","answer":{"ranking":[{"path":"',
    '","missing":true},{"type":"answer","ranking":[{"path":"lib/index.js"},{"path":"src/.ts"}],',
    '"entities":[{"id":".py:"},{"id":""}]},{"type":"end","status":"answered","agentMs":',
    String.raw`\",\"call\":{\"tool\":\"answer\",\"locations\":[\"\",\"call\":{\"tool\":\"answer\",\"files\":[\"`,
    String.raw`\",\"call\":{\"tool\":\"TraverseGraph\",\"ids\":[\"\"],\"direction\":\"both\",\"hops\":1,\"edges\":[],\"nodes\":[]}}"`,
    String.raw`\",\"call\":{\"tool\":\"RetrieveEntity\",\"ids\":[\"\",\"call\":{\"tool\":\"SearchEntity\",\"terms\":[\"\"],\"path\":\"\"}}"`,
    String.raw`sed -n '1,find . -name cat | head -\",\"call\":{\"tool\":\"shell\",\"command\":\"grep -rn grep -ril `,
    String.raw`\"}}","usage":{"inputTokens":,"cachedTokens":,"outputTokens":},"ms":},{"type":"tool","hash":"`,
    String.raw`","ms":},{"type":"reply","text":"{\"thought\":\"`,
  ].join(''),
);
