import { DEFAULT_GRAPH_LIMITS, MAX_HOPS, type AgentSpec } from '../../trace/spec.ts';
import { retrieveEntity } from './retrieve-entity.ts';
import { searchEntity } from './search-entity.ts';
import { shell } from './shell.ts';
import type { Tool, ToolMaker, Tools } from './tool.ts';
import { traverseGraph } from './traverse-graph.ts';

/** Raise this when a tool is described differently, or answers the same call differently. */
export const TOOLS_VERSION = 2;

const WIDEST = { ...DEFAULT_GRAPH_LIMITS, hops: MAX_HOPS };

const TOOLS: Record<string, ToolMaker> = {
  shell,
  SearchEntity: searchEntity,
  TraverseGraph: traverseGraph,
  RetrieveEntity: retrieveEntity,
};

/** Those that a model is given. */
export const AGENT_TOOLS = ['shell', 'SearchEntity', 'TraverseGraph', 'RetrieveEntity'];

/** By default at its widest. A run's limits on the graph narrow what it accepts. */
export function toolNamed(name: string, limits: Pick<AgentSpec, 'graph'> = { graph: WIDEST }): Tool {
  const make = TOOLS[name];
  if (!make) throw new Error(`There is no tool named "${name}".`);
  return make(limits);
}

export function toolsFor(agent: Pick<AgentSpec, 'tools' | 'graph'>): Tools {
  return new Map(agent.tools.map((name) => [name, toolNamed(name, agent)]));
}
