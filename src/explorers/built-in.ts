// An explorer that is listed here is on Explore, in experiments, in links and on the command line.
export { agentless } from './agentless.ts';
export { bm25 } from './bm25.ts';
export { dense } from './dense.ts';
export { hybrid } from './hybrid.ts';
export { agent } from './presets/agent.ts';
export { graph } from './presets/graph.ts';
export { guided } from './presets/guided.ts';
export { rerank } from './presets/rerank.ts';
export { shell } from './presets/shell.ts';
export { scout } from './scout.ts';
export { script } from './scripts/script.ts';
