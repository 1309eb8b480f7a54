<script lang="ts">
  import { hrefOf } from '../../../app/route.ts';
  import { provenanceOf, recordedRunId, type Recording } from '../../../experiments/recordings/recording.ts';
  import { formatCount } from '../../../text/format.ts';
  import Dialog from '../../components/Dialog.svelte';

  let { recordings, open = $bindable() }: { recordings: readonly Recording[]; open: boolean } = $props();

  function firstRunOf(recording: Recording): string {
    const [task = ''] = recording.taskIds;
    return hrefOf('explore', { task, explorer: recording.explorer, run: recordedRunId(recording, task) });
  }
</script>

<Dialog title="Recorded runs" bind:open>
  <p>
    These are real runs on the starter tasks. They come with the site, and take no room in your library. Open
    any of them from the Tasks view. <code>dowser record</code> makes more.
  </p>
  <dl>
    {#each recordings as recording (recording.id)}
      <dt><a href={firstRunOf(recording)}>{recording.name}</a></dt>
      <dd class="hint">{formatCount(recording.taskIds.length, 'task')}. {provenanceOf(recording)}</dd>
    {/each}
  </dl>
</Dialog>

<style>
  dl {
    margin: 0;
  }

  dt {
    font-weight: 550;
  }

  dd {
    margin: 0 0 0.6rem;
  }
</style>
