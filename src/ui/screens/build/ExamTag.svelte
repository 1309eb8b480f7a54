<script lang="ts">
  import { getApp } from '../../shell/app-state.svelte.ts';
  import type { Build } from './build.svelte.ts';

  let { build }: { build: Build } = $props();
  const { openTask } = getApp();
</script>

{#if build.split.exam.some((task) => task === openTask.task?.row)}
  <span class="tag danger" title="Tuning on it makes the exam's score too kind.">exam task</span>
{/if}
