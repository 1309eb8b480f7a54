<script lang="ts">
  import type { SetTask } from '../../../app/task-sets.svelte.ts';
  import { splitIssue } from '../../../trace/task.ts';
  import Markdown from '../../components/Markdown.svelte';
  import Panel from '../../components/Panel.svelte';

  let { task }: { task: SetTask } = $props();
  const { title, body } = $derived(splitIssue(task.issue));
</script>

<Panel title="Read the bug">
  <h3>{title}</h3>
  <Markdown source={body} />
  {#snippet footer()}The bug was real, in a project called {task.release}. An AI model wrote this report of
    it.{/snippet}
</Panel>

<style>
  h3 {
    margin-bottom: 0.5rem;
    font-size: var(--text-title);
    font-weight: 620;
    line-height: 1.3;
    overflow-wrap: anywhere;
  }
</style>
