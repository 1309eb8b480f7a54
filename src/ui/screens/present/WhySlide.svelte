<script lang="ts">
  import { formatCount } from '../../../text/format.ts';
  import Frame from './Frame.svelte';
  import StageMap from './StageMap.svelte';
  import type { Story } from './stories.svelte.ts';

  let { story }: { story: Story } = $props();
  const { task, repository, changed } = $derived(story);
</script>

<Frame
  eyebrow="Why it matters"
  title="Before anyone can fix a bug, they have to find the file"
  note="{task.release}. Each box is a file, and what the real fix changed is outlined in gold."
>
  <div class="why">
    <div class="card"><StageMap {repository} gold={changed} /></div>
    <ul class="bare-list">
      <li><b>{formatCount(repository.fileCount ?? 0, 'file')}</b> in the project</li>
      <li class="changed"><b>{formatCount(changed.length, 'file')}</b> in the fix</li>
      <li>
        A repair in the wrong file fails, however good the model. So the search comes first, on every bug.
      </li>
    </ul>
  </div>
</Frame>

<style>
  .why {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 2fr) minmax(0, 1fr);
    gap: 2rem;
  }

  .card {
    display: grid;
    padding: 0.8rem;
  }

  ul {
    display: grid;
    align-content: center;
    gap: 1.5rem;
    color: var(--muted);
  }

  b {
    display: block;
    color: var(--ink);
    font-size: 3.2rem;
    font-weight: 720;
    letter-spacing: -0.035em;
    line-height: 1.05;
  }

  .changed b {
    color: var(--gold);
  }

  @media (width < 640px) {
    .why {
      grid-template: none / minmax(0, 1fr);
    }
  }
</style>
