<script lang="ts">
  import { hrefOf } from '../../../app/route.ts';
  import { linkedRuns } from '../../../app/share/linked-run.svelte.ts';
  import { isReceived, RECEIVED_ID } from '../../../app/share/received.ts';
  import Icon from '../../components/Icon.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import AllSlides from './AllSlides.svelte';
  import CastDialog from './CastDialog.svelte';
  import { commandFor, releaseFocus, swipes, turnPage, type TalkCommand } from './controls.ts';
  import DeckBar from './DeckBar.svelte';
  import { openNotes } from './notes-window.ts';
  import Slide from './Slide.svelte';
  import SlidesDialog from './SlidesDialog.svelte';
  import { stage } from './stage.svelte.ts';
  import { Talk } from './talk.svelte.ts';

  const { router, openTask } = getApp();
  const talk = new Talk(router);
  const { cast } = $derived(talk);
  let isCasting = $state(false);
  let isArranging = $state(false);
  let isBlank = $state(false);
  let notes: Window | undefined;

  const root = document.documentElement;
  $effect(() => {
    stage.isOnPaper = talk.showsAll;
    root.style.fontSize = `${16 * stage.scale}px`;
    return () => root.style.removeProperty('font-size');
  });
  $effect(() => () => document.fullscreenElement && void document.exitFullscreen());

  $effect(() => () => notes?.close());

  // No other screen can show a run that came in a link.
  $effect(() => () => router.forgetRun(RECEIVED_ID));

  /** A phone or a frame may refuse, and then the slides fill the window. */
  function enterFullScreen() {
    if (document.fullscreenEnabled) root.requestFullscreen().catch(() => undefined);
  }

  const ACTIONS: Record<TalkCommand, () => unknown> = {
    next: () => turnPage(1) || talk.move(1),
    previous: () => turnPage(-1) || talk.move(-1),
    'next-slide': () => talk.skip(1),
    'previous-slide': () => talk.skip(-1),
    first: () => talk.move(-Infinity),
    last: () => talk.move(Infinity),
    'full-screen': () => (document.fullscreenElement ? void document.exitFullscreen() : enterFullScreen()),
    blank: () => (isBlank = true),
    notes: showNotes,
    leave,
  };

  function showNotes() {
    notes?.close();
    notes = openNotes(talk, onkeydown);
    // The list of slides has the notes too.
    if (!notes) isArranging = true;
  }

  function leave() {
    const linked = linkedRuns.presented.value;
    if (!cast) location.hash = hrefOf('try', {});
    else if (linked && isReceived(cast.lead)) location.hash = linked.linkHash;
    else router.show('explore', openTask.viewOf(cast.lead));
  }

  function obey(command: TalkCommand) {
    if (isBlank) isBlank = false;
    else ACTIONS[command]();
  }

  function onkeydown(event: KeyboardEvent) {
    const command = commandFor(event);
    if (!command || talk.showsAll) return;
    event.preventDefault();
    obey(command);
  }

  function start() {
    enterFullScreen();
    talk.move(1);
  }
</script>

<!-- A click on a label moves the focus after the pointer is up. One with no `detail` came from a key. -->
<svelte:window
  {onkeydown}
  onpagehide={() => notes?.close()}
  onpointerup={releaseFocus}
  onclick={({ detail }) => detail > 0 && releaseFocus()}
/>

{#if talk.showsAll}
  <AllSlides {talk} />
{:else}
  <div class="deck" {@attach swipes(obey)}>
    {#key talk.place.slide}
      <Slide {talk} place={talk.place}>
        <button class="button primary" onclick={start}><Icon name="play" />Start</button>
        <button class="button" aria-haspopup="dialog" onclick={() => (isArranging = true)}>
          Slides and notes
        </button>
        {#if cast}
          <button class="button" aria-haspopup="dialog" onclick={() => (isCasting = true)}>
            Choose the task and runs
          </button>
        {/if}
      </Slide>
    {/key}
    {#if cast}<CastDialog {talk} {cast} bind:open={isCasting} />{/if}
    <SlidesDialog {talk} bind:open={isArranging} />
    <DeckBar {talk} {obey} oncast={() => (isCasting = true)} onarrange={() => (isArranging = true)} />
    {#if isBlank}<button class="blank" aria-label="Show the slide again" onclick={() => (isBlank = false)}
      ></button>{/if}
  </div>
{/if}

<style>
  .deck {
    position: fixed;
    inset: 0;
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    background: var(--page);
    touch-action: pan-y pinch-zoom;
  }

  .blank {
    position: absolute;
    inset: 0;
    background: #000;
    cursor: none;
  }
</style>
