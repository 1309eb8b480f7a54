<script lang="ts">
  import type { Repository } from '../../../app/repository/repository.svelte.ts';
  import { taskOfRun } from '../../../app/task-sets.svelte.ts';
  import type { Label } from '../../../datasets/manifests.ts';
  import { fateInWords, fatesIn } from '../../../scoring/misses.ts';
  import { baseName } from '../../../snapshot/paths.ts';
  import { summarize } from '../../../trace/summary.ts';
  import type { Trace } from '../../../trace/trace.ts';
  import Dialog from '../Dialog.svelte';
  import Lazy from '../Lazy.svelte';

  let { trace, label, repository }: { trace: Trace; label: Label; repository?: Repository } = $props();
  const { task } = $derived(trace.spec);
  const issue = $derived('issue' in task ? task.issue : (taskOfRun(trace.spec)?.issue ?? ''));
  const fates = $derived(fatesIn(trace.events, label.gold_files));
  const [best] = $derived(fates);
  const missed = $derived(fates.filter(({ fate }) => fate !== 'first'));
  const title = $derived(best?.fate === 'first' ? 'What the fix changed' : 'Why it missed');
  let open = $state(false);
</script>

<p class="hint">
  {#if best && best.fate !== 'first' && best.fate !== 'unanswered'}
    <code>{baseName(best.path)}</code>
    {fateInWords(best, summarize(trace.events).ranking.length)}
  {/if}
  <button class="button small" aria-haspopup="dialog" onclick={() => (open = true)}>{title}</button>
</p>

<Dialog {title} width="58rem" bind:open>
  <Lazy module={import('./MissDetails.svelte')} name="The explanation">
    {#snippet children(MissDetails)}<MissDetails
        {trace}
        {issue}
        {label}
        fates={missed}
        {repository}
      />{/snippet}
  </Lazy>
</Dialog>

<style>
  p {
    margin-block: 0.25rem;
    overflow-wrap: anywhere;
  }
</style>
