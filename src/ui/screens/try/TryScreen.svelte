<script lang="ts">
  import { PICKED } from '../../../app/showcase/picked.ts';
  import { STARTER_SET } from '../../../app/task-sets.svelte.ts';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import Round from './Round.svelte';

  const { router } = getApp();
  const asked = $derived(STARTER_SET.task(router.view.bug ?? PICKED.first));
  const task = $derived(asked ?? STARTER_SET.task(PICKED.first));
</script>

<div class="try">
  {#if !asked}<p class="notice" role="status">
      There is no bug "{router.view.bug}", so here is another.
    </p>{/if}
  {#if task}{#key task}<Round {task} />{/key}{/if}
</div>

<style>
  .try {
    display: flex;
    flex-direction: column;
    gap: 0.875rem;
    max-width: 76rem;
    min-height: 100%;
    margin-inline: auto;
    padding: 1.25rem clamp(0.75rem, 3vw, 2rem);
  }
</style>
