<script lang="ts">
  let { problem }: { problem?: string } = $props();
</script>

<div>
  {#if problem}<p class="notice danger" role="alert">{problem}</p>
  {:else}<progress aria-label="Opening the runs"></progress>{/if}
</div>

<style>
  div {
    place-self: center;
    min-width: 14rem;
    max-width: 30rem;
  }
</style>
