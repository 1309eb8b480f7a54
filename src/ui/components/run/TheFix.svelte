<script lang="ts">
  import type { Repository } from '../../../app/repository/repository.svelte.ts';
  import { fixLinkOf } from '../../../app/runs/run-report.ts';
  import type { Label } from '../../../datasets/manifests.ts';
  import Choice from '../Choice.svelte';
  import CodeView from '../code/CodeView.svelte';
  import FilePath from '../FilePath.svelte';

  const MAX_DIFF_LINES = 600;

  /** Without a repository, only the names and the diff are shown. */
  let { label, repository }: { label: Label; repository?: Repository } = $props();
  const { gold_files: files, gold_functions: functions = [], patch } = $derived(label);
  const places = $derived(
    files.flatMap((path) => {
      const inside = functions.filter((id) => id.startsWith(`${path}:`));
      return inside.length > 0 ? inside : path;
    }),
  );
  // A function says more than the top of a file.
  let shown = $derived(places.find((place) => functions.includes(place)) ?? places[0] ?? '');
  const lines = $derived(patch?.trimEnd().split(/\r?\n/) ?? []);
  const link = $derived(fixLinkOf({ label }));

  function kindOf(line: string): string | undefined {
    if (/^(diff |index |--- [a/]|\+\+\+ [b/]|@@)/.test(line)) return 'head';
    return { '+': 'added', '-': 'removed' }[line.charAt(0)];
  }
</script>

<section class="vstack tight" aria-label="The fix">
  <div class="hstack wrap">
    <h3 class="eyebrow">The fix changed</h3>
    {#if places.length > 1 && repository}
      {const options = $derived(places.map((value) => ({ value, text: value })))}
      <Choice label="Changed place" bare {options} value={shown} onchange={(id) => (shown = id)} />
    {:else}
      {#each places as path (path)}<FilePath {path} />{/each}
    {/if}
    {#if link}<a class="hint" href={link} target="_blank" rel="noreferrer">The whole fix</a>{/if}
  </div>
  {#if repository}<div class="code card"><CodeView {repository} path={shown} /></div>{/if}
  {#if lines.length > 0}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="diff card" role="group" aria-label="The fix's diff" tabindex="0">
      {#each lines.slice(0, MAX_DIFF_LINES) as line, at (at)}<pre class={kindOf(line)}>{line ||
            ' '}</pre>{/each}
      {#if lines.length > MAX_DIFF_LINES}<pre class="head">Only its start is shown.</pre>{/if}
    </div>
  {/if}
</section>

<style>
  .code {
    height: 15rem;
    overflow: hidden;
  }

  .diff {
    display: grid;
    max-height: 15rem;
    overflow: auto;
  }

  pre {
    padding-inline: 0.6rem;
    tab-size: 4;
  }

  .head {
    color: var(--muted);
  }

  .added {
    background: var(--gold-soft);
  }

  .removed {
    background: var(--danger-soft);
  }
</style>
