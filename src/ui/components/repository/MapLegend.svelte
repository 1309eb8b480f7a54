<script lang="ts">
  const LEGEND = [
    { mark: 'seen', label: 'Came up' },
    { mark: 'read', label: 'Read' },
    { mark: 'ranked', label: 'Ranked' },
    { mark: 'gold', label: 'In the fix' },
  ];

  let { withGold = true }: { withGold?: boolean } = $props();
</script>

{#each LEGEND.filter(({ mark }) => withGold || mark !== 'gold') as { mark, label } (mark)}
  <span><i class={mark}></i>{label}</span>
{/each}

<style>
  i {
    display: inline-block;
    width: 0.65rem;
    height: 0.65rem;
    margin-right: 0.3rem;
    border-radius: 2px;
  }

  .seen {
    background: var(--seen);
  }

  .read {
    background: var(--read);
  }

  .ranked {
    background: var(--accent);
  }

  .gold {
    border: 2px solid var(--gold-mark);
  }
</style>
