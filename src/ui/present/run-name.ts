import { recordingOfRun } from '../../experiments/recordings/shipped.ts';
import { explorerOf } from '../../trace/spec.ts';
import type { Trace } from '../../trace/trace.ts';

/** Such as "rerank · SmolLM3-3B". */
export function runName({ id, spec }: Pick<Trace, 'id' | 'spec'>): string {
  return recordingOfRun(id)?.name ?? [explorerOf(spec), spec.agent?.model.name].filter(Boolean).join(' · ');
}
