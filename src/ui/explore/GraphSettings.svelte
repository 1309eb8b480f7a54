<script lang="ts">
  import type { AgentSettings, PresetSettings } from '../../experiments/plan-run.ts';
  import { EDGE_KINDS } from '../../graph/graph.ts';
  import { MAX_HOPS } from '../../trace/spec.ts';
  import Segmented from '../components/Segmented.svelte';
  import Toggles from '../components/Toggles.svelte';

  interface Props {
    tools: string[];
    settings: PresetSettings;
    onchange: (changes: AgentSettings) => void;
  }

  const HOPS = Array.from({ length: MAX_HOPS }, (_, at) => ({ value: at + 1 }));

  let { tools, settings, onchange }: Props = $props();
  const otherThan = (some: string[]) => tools.filter((tool) => !some.includes(tool));
</script>

<div class="ablations">
  <span>Tools</span>
  <Toggles
    label="Tools"
    options={tools}
    chosen={otherThan(settings.without)}
    onchange={(kept) => onchange({ without: otherThan(kept) })}
  />
  <span>Edges</span>
  <div class="walk">
    <Toggles
      label="Edge kinds"
      options={EDGE_KINDS}
      chosen={settings.edgeKinds}
      onchange={(edgeKinds) => onchange({ edgeKinds })}
    />
    <span>Most hops</span>
    <Segmented
      label="Most hops"
      small
      options={HOPS}
      value={settings.hops}
      onchange={(hops) => onchange({ hops })}
    />
  </div>
</div>

<style>
  .ablations {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: 0.5rem 0.75rem;
    font-weight: 500;
  }

  .walk {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem 0.75rem;
  }

  .walk span {
    margin-left: auto;
  }
</style>
