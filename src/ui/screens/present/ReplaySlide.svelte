<script lang="ts">
  import { runName } from '../../../app/runs/run-report.ts';
  import { provenanceOf } from '../../../experiments/recordings/recording.ts';
  import { recordingOfRun } from '../../../experiments/recordings/shipped.ts';
  import { splitIssue } from '../../../trace/task.ts';
  import MapLegend from '../../components/repository/MapLegend.svelte';
  import BeatCard from './BeatCard.svelte';
  import type { Beat } from './beats.ts';
  import type { Cast } from './cast.ts';
  import Frame from './Frame.svelte';
  import Meter from './Meter.svelte';
  import StageMap from './StageMap.svelte';
  import type { Talk } from './talk.svelte.ts';

  let { talk, cast, step }: { talk: Talk; cast: Cast; step: number } = $props();
  const opening: Beat = $derived({
    heading: 'It has the issue, and these files',
    words: splitIssue(talk.issue).title,
    events: [],
    ranking: [],
    ms: 0,
  });
  const beat = $derived(talk.beats[step - 1] ?? opening);
  const recording = $derived(recordingOfRun(cast.lead.id));
</script>

<Frame
  eyebrow="Replay · {step} of {talk.beats.length}"
  title={runName(cast.lead)}
  note={recording && provenanceOf(recording)}
>
  {#snippet aside()}<Meter trace={cast.lead} events={beat.events} ms={beat.ms} />{/snippet}
  <div class="halves">
    <div class="card map">
      <StageMap repository={talk.repository} events={beat.events} ranking={beat.ranking} />
      <p class="hint">
        <MapLegend withGold={false} />
      </p>
    </div>
    <BeatCard {beat} />
  </div>
</Frame>

<style>
  .halves {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1.1fr) minmax(0, 1fr);
    gap: 1rem;
  }

  .map {
    display: grid;
    grid-template-rows: minmax(0, 1fr) auto;
    gap: 0.5rem;
    padding: 0.8rem 0.8rem 0.5rem;
  }

  p {
    display: flex;
    gap: 1.2rem;
  }

  @media (width < 640px) {
    .halves {
      grid-template: none / minmax(0, 1fr);
    }
  }
</style>
