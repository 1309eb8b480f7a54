<script lang="ts">
  import { prefersReducedMotion } from 'svelte/motion';
  import { recordingOfRun } from '../../../experiments/recordings/shipped.ts';
  import { summarize } from '../../../trace/summary.ts';
  import type { Trace } from '../../../trace/trace.ts';
  import type { Cast } from './cast.ts';
  import Frame from './Frame.svelte';
  import Lane from './Lane.svelte';
  import { RaceClock } from './race-clock.svelte.ts';
  import { stage } from './stage.svelte.ts';
  import type { Talk } from './talk.svelte.ts';

  let { talk, cast, step }: { talk: Talk; cast: Cast; step: number } = $props();
  const traces = $derived(cast.rival ? [cast.lead, cast.rival] : [cast.lead]);
  const clock = $derived(
    new RaceClock(Math.max(...traces.map(({ events }) => summarize(events).cost.agentMs))),
  );
  const hasStarted = $derived(step > 0);
  const isStill = $derived(prefersReducedMotion.current || stage.isOnPaper);

  const machineOf = ({ device }: Trace) => JSON.stringify(device);
  const note = $derived(
    [
      'Each runs on its recorded clock: model and tool time, without loading or indexing.',
      isStill ? '' : clock.pace,
      new Set(traces.map(machineOf)).size > 1 ? 'They ran on different devices.' : '',
      ...new Set(
        traces.flatMap(({ id, spec }) => {
          const recording = spec.agent && recordingOfRun(id);
          return recording ? `The model ran on ${recording.machine}.` : [];
        }),
      ),
    ].join(' '),
  );

  $effect(() => {
    clock.ms = hasStarted && isStill ? clock.lengthMs : 0;
    if (hasStarted && !isStill) return clock.start();
  });
</script>

<Frame eyebrow="The race" title="Same issue, same files. Who answers first?" {note}>
  {#snippet aside()}
    {#if !hasStarted}<button class="button primary" onclick={() => talk.move(1)}>Go</button>{/if}
  {/snippet}
  <div class="lanes">
    {#each traces as trace (trace.id)}
      <Lane
        {trace}
        repository={talk.repository}
        ms={hasStarted ? clock.ms : undefined}
        lengthMs={clock.lengthMs}
      />
    {/each}
  </div>
</Frame>

<style>
  .lanes {
    display: grid;
    grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
    gap: 1rem;
  }

  button {
    padding-inline: 1.6rem;
  }

  @media (width < 640px) {
    .lanes {
      grid-template: none / minmax(0, 1fr);
    }
  }
</style>
