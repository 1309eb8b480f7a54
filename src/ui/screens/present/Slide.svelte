<script lang="ts">
  import type { Snippet } from 'svelte';
  import ConclusionSlide from './ConclusionSlide.svelte';
  import { SLIDES, type DeckPlace } from './deck.ts';
  import EscalateSlide from './EscalateSlide.svelte';
  import ExplorersSlide from './ExplorersSlide.svelte';
  import IssueSlide from './IssueSlide.svelte';
  import LinkSlide from './LinkSlide.svelte';
  import PlotSlide from './PlotSlide.svelte';
  import RaceSlide from './RaceSlide.svelte';
  import ReplaySlide from './ReplaySlide.svelte';
  import RevealSlide from './RevealSlide.svelte';
  import StorySlide from './StorySlide.svelte';
  import type { Talk } from './talk.svelte.ts';
  import TitleSlide from './TitleSlide.svelte';
  import Waiting from './Waiting.svelte';
  import WhySlide from './WhySlide.svelte';

  /** `children` are the title's buttons. */
  let { talk, place, children }: { talk: Talk; place: DeckPlace; children?: Snippet } = $props();
  const { slide, step } = $derived(place);
  const { cast, figures, stories } = $derived(talk);
</script>

<section aria-label={SLIDES[slide].label}>
  {#if slide === 'why'}<WhySlide story={stories.win} />
  {:else if slide === 'explorers'}<ExplorersSlide />
  {:else if slide === 'win' || slide === 'loss'}
    <StorySlide eyebrow={SLIDES[slide].label} story={stories[slide]} isRevealed={step > 0} />
  {:else if slide === 'plot'}<PlotSlide compare={figures.plot} hasControls={figures.areChosen} />
  {:else if slide === 'escalate'}<EscalateSlide compare={figures.escalation} />
  {:else if slide === 'conclusion'}<ConclusionSlide compare={figures.escalation} />
  {:else if slide === 'link'}<LinkSlide />
  {:else if slide === 'title' && (cast || !talk.hasRun)}<TitleSlide {talk} {children} />
  {:else if !cast}<Waiting problem={talk.problem} />
  {:else if slide === 'issue'}<IssueSlide {talk} {cast} />
  {:else if slide === 'replay'}<ReplaySlide {talk} {cast} {step} />
  {:else if slide === 'race'}<RaceSlide {talk} {cast} {step} />
  {:else}<RevealSlide {talk} {cast} {step} />
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    place-self: center;
    width: min(100%, 72rem);
    height: min(100%, 42rem);
    padding: 1.6rem 2.5rem 0.4rem;
    font-size: 1.2rem;
    line-height: 1.35;
    animation: arrive 0.3s ease-out;
  }

  @keyframes arrive {
    from {
      opacity: 0;
      translate: 0 0.4rem;
    }
  }

  @media (width < 640px) {
    section {
      grid-template-rows: none;
      height: 100%;
      padding: 1rem;
      overflow-y: auto;
      touch-action: inherit;
    }
  }
</style>
