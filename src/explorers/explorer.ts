import type { Model } from '../models/model.ts';
import type { Answer, RunEvent } from '../trace/events.ts';
import type { AgentSpec, EscalationRule, RunSpec } from '../trace/spec.ts';
import type { Dialogue } from './dialogues/dialogue.ts';
import type { Ending } from './endings.ts';
import type { Player } from './person/player.ts';
import type { OnProgress, Workspace } from './workspace.ts';

/** All that an explorer is given. There is no label in it, and no way to reach one. */
export interface Exploration {
  spec: RunSpec;
  issue: string;
  workspace: Workspace;
  model?: Model;
  /** For a cascade's cheap explorer, if it is not to use `model`. */
  cheapModel?: Model;
  /** Takes the model's place when the explorer is a person. */
  player?: Player;
  signal: AbortSignal;
  /** Resolves once the event is saved. */
  emit: (event: RunEvent) => Promise<void>;
  /** The reply being written, piece by piece. For display only. */
  onText?: (piece: string) => void;
  /** How far the graph has been built. For display only. */
  onProgress?: OnProgress;
}

export type Outcome = { status: 'answered'; answer: Answer } | Ending;

/** What makes one agent differ from another. */
export interface Preset {
  /** A released prompt never changes under its id, because traces refer to it. */
  prompt: { id: string; text: string };
  /** By default, `freeSearch`. */
  dialogue?: (exploration: Exploration, agent: AgentSpec) => Dialogue;
  tools: string[];
  budgets: { steps: number; tokens: number };
  samples: number;
}

export interface Stages {
  cheap: Explorer;
  strong: Explorer;
  rule: EscalationRule;
}

export interface Explorer {
  name: string;
  /** One sentence, for the screen and the command line. */
  summary: string;
  /** Present if the explorer runs the agent loop, and so needs a model. A cascade has its last such stage's. */
  preset?: Preset;
  /** Present if the explorer is a cascade. */
  stages?: Stages;
  /** Set if it rests on scout, whose weights and evidence are then part of a run's spec. */
  weighsEvidence?: true;
  /** What must be ready before the clock starts. */
  needs: ('index' | 'graph' | 'terrain' | 'sandbox')[];
  explore(exploration: Exploration): Promise<Outcome>;
}

/** Whether the model can walk the graph, so that the limits on a walk apply. */
export function walksGraph(preset: Preset | undefined): boolean {
  return preset?.tools.includes('TraverseGraph') ?? false;
}
