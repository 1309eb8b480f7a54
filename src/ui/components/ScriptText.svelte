<script lang="ts">
  let { code }: { code: string } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<pre class="notice" role="group" aria-label="The script" tabindex="0">{code}</pre>

<style>
  pre {
    max-height: 22rem;
    overflow: auto;
    overflow-wrap: normal;
    text-align: start;
    white-space: pre;
  }
</style>
