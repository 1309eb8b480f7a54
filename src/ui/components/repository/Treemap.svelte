<script lang="ts">
  import type { Repository } from '../../../app/repository/repository.svelte.ts';
  import type { TreemapCell, TreemapCells } from '../../../app/repository/treemap-layout.ts';
  import type { Contact } from '../../../scoring/footprint.ts';
  import { BADGE, centreOf, placeBadges } from './treemap-badges.ts';
  import { boxOf, cellAt, shapesByLevel } from './treemap-shapes.ts';

  interface Props {
    repository: Pick<Repository, 'treemap'> & Partial<Pick<Repository, 'treemapCells'>>;
    /** The part of the repository to show. By default, all of it. */
    folder?: string;
    footprint?: Map<string, Contact>;
    ranking?: string[];
    gold?: string[];
    /** In place of a run: how hot each file is, from 0 to 1, and what the map then shows. */
    heat?: { of: (path: string) => number; label: string };
    pointedAt?: string;
    onopen: (path: string) => void;
  }

  /** A marked file is drawn at least this large, to be seen from the back of a room. */
  const MIN_MARK = 5;
  const HEAT_LEVELS = 50;

  let {
    repository,
    folder,
    footprint = new Map(),
    ranking = [],
    gold = [],
    heat,
    pointedAt = $bindable(),
    onopen,
  }: Props = $props();
  let width = $state(0);
  let height = $state(0);
  let cells = $state.raw<TreemapCells>({ folders: [], files: [] });
  /** Apart from the rest, so that a step of a run does not draw the whole map again. */
  let marked = $state.raw<TreemapCell[]>([]);

  const cellsOf = (paths: Iterable<string>) => [...paths].flatMap((path) => byPath.get(path) ?? []);
  const byPath = $derived(new Map(marked.map((cell) => [cell.path, cell])));
  const badges = $derived(placeBadges(cellsOf(ranking), width, height));
  const named = $derived(cells.files.filter(({ label }) => label));
  const pointed = $derived(cells.files.find(({ path }) => path === pointedAt));
  const hasRoom = $derived(width > 0 && height > 0);

  $effect(() => {
    if (hasRoom) void repository.treemap(width, height, folder).then((laidOut) => (cells = laidOut));
  });

  $effect(() => {
    const paths = [...footprint.keys(), ...gold];
    if (hasRoom)
      void repository.treemapCells?.(width, height, paths, folder).then((found) => (marked = found));
  });

  const depthOf = (path: string) => path.split('/').length;
  const heatOf = (path: string) => Math.round((heat?.of(path) ?? 0) * HEAT_LEVELS) / HEAT_LEVELS;

  function markOf(cell: TreemapCell) {
    const badge = badges.get(cell.path);
    return badge ? boxOf(badge, BADGE) : boxOf(cell, MIN_MARK);
  }

  /** A mark may be larger than its file's cell, and lie over others. */
  function pathAt({ target, currentTarget, clientX, clientY }: MouseEvent & { currentTarget: Element }) {
    const { left, top } = currentTarget.getBoundingClientRect();
    return (target as SVGElement).dataset.path ?? cellAt(cells.files, clientX - left, clientY - top)?.path;
  }
</script>

<div bind:clientWidth={width} bind:clientHeight={height}>
  <!-- By keyboard, the same files open from "Find a file" and from the ranking. -->
  <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions -->
  <svg
    role="img"
    aria-label={heat?.label ??
      `A map of the repository's files, with the ${footprint.size} that the run has met marked`}
    class={{ pointing: pointedAt }}
    onpointermove={(event) => (pointedAt = pathAt(event))}
    onpointerleave={() => (pointedAt = undefined)}
    onclick={(event) => {
      const path = pathAt(event);
      pointedAt = undefined;
      if (path) onopen(path);
    }}
  >
    <!-- Folders are translucent, so each depth darkens those around it. -->
    {#each shapesByLevel(cells.folders, depthOf) as [depth, d] (depth)}
      <path class="folder" {d} />
    {/each}
    {#each cells.folders.filter(({ label }) => label) as { path, x, y, label } (path)}
      <text class="label" x={x + 4} y={y + 12}>{label}</text>
    {/each}
    {#each shapesByLevel(cells.files, heatOf) as [level, d] (level)}
      <path class="file" style:--heat={level} {d} />
    {/each}
    {#if pointed}<rect class="pointed" {...boxOf(pointed)} />{/if}
    {#each cellsOf(footprint.keys()).filter(({ path }) => !ranking.includes(path)) as cell (cell.path)}
      <rect class="file mark {footprint.get(cell.path)}" data-path={cell.path} {...markOf(cell)} />
    {/each}
    {#each cellsOf(ranking) as cell (cell.path)}
      {const from = $derived(centreOf(cell))}
      {const to = $derived(centreOf(markOf(cell)))}
      <path class="mark leader" d="M{from.x} {from.y}L{to.x} {to.y}" />
    {/each}
    {#each cellsOf(ranking).reverse() as cell (cell.path)}
      <rect class="file mark ranked" data-path={cell.path} {...markOf(cell)} />
      <text class="rank" {...centreOf(markOf(cell))}>{ranking.indexOf(cell.path) + 1}</text>
    {/each}
    {#each named.filter(({ path, height }) => height > 46 || !ranking.includes(path)) as { path, x, y, label } (path)}
      <text class={['label name', footprint.get(path)]} x={x + 4} y={y + 12}>{label}</text>
    {/each}
    {#each cellsOf(gold) as cell (cell.path)}
      <rect class="mark gold" {...markOf(cell)} />
    {/each}
  </svg>
</div>

<style>
  div {
    position: relative;
  }

  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    overflow: visible;
  }

  rect {
    rx: 2px;
  }

  .folder {
    fill: var(--ink);
    fill-opacity: 0.035;
  }

  .file {
    fill: color-mix(in oklab, var(--hot) calc(var(--heat, 0) * 100%), var(--file));
  }

  .pointing {
    cursor: pointer;
  }

  path,
  .pointed {
    pointer-events: none;
  }

  .pointed {
    fill: none;
  }

  .pointed,
  rect.file:hover {
    stroke: var(--ink);
  }

  .mark {
    animation: light-up 0.4s ease-out;
  }

  .seen {
    fill: var(--seen);
  }

  .read {
    fill: var(--read);
  }

  .ranked {
    fill: var(--accent);
  }

  rect.ranked {
    stroke: var(--surface);
  }

  /* From a file to its number, where that had to step aside. */
  .leader {
    stroke: var(--accent);
    stroke-linecap: round;
  }

  .gold {
    fill: none;
    stroke: var(--gold-mark);
    stroke-width: 3;
    pointer-events: none;
  }

  text {
    pointer-events: none;
  }

  .label {
    fill: var(--muted);
    font: 500 10.5px var(--mono);
  }

  .label.name {
    fill: var(--ink);
    fill-opacity: 0.75;
    font-weight: 400;
  }

  .label.ranked {
    fill: var(--on-accent);
    fill-opacity: 1;
  }

  .rank {
    fill: var(--on-accent);
    font-size: 11.5px;
    font-weight: 700;
    text-anchor: middle;
    dominant-baseline: central;
  }

  @keyframes light-up {
    from {
      opacity: 0;
    }
  }
</style>
