<script lang="ts">
  import { SHOWN } from '../../../app/showcase/attempts.ts';
  import Frame from './Frame.svelte';

  const [keywords, scout, model] = SHOWN;
  const KINDS = [
    { ...keywords, cost: 'Free, and instant' },
    { ...scout, cost: 'Free, and says how sure it is' },
    { ...model, cost: 'A wait, on your own computer' },
    {
      name: 'A large AI model',
      how: 'Runs in a data centre. As an agent, it searches and reads step by step.',
      cost: 'A bill for every bug',
    },
  ];
</script>

<Frame eyebrow="The explorers" title="Each gets the report and the code, and ranks the files">
  <ol class="bare-list">
    {#each KINDS as { name, how, cost }, rung (name)}
      <li class="card" style:--rung={rung}>
        <h3>{name}</h3>
        <p>{how}</p>
        <strong>{cost}</strong>
      </li>
    {/each}
  </ol>
</Frame>

<style>
  ol {
    display: grid;
    grid-template: minmax(0, 1fr) / repeat(4, minmax(0, 1fr));
    align-items: end;
    gap: 1rem;
    padding-block: 0.5rem 1rem;
  }

  /* They rise like stairs, with what they cost. */
  li {
    display: flex;
    flex-direction: column;
    gap: 0.6rem;
    height: calc(58% + var(--rung) * 14%);
    padding: 1.1rem 1.2rem;
    border-top: 0.3rem solid var(--accent);
  }

  h3 {
    font-size: 1.4rem;
    font-weight: 680;
    letter-spacing: -0.02em;
  }

  p {
    flex: 1;
    color: var(--muted);
  }

  strong {
    color: var(--accent);
  }

  @media (width < 640px) {
    ol {
      grid-template: none / minmax(0, 1fr);
    }

    li {
      height: auto;
    }
  }
</style>
