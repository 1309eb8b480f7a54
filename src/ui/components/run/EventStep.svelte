<script lang="ts">
  import { formatCount, formatDuration, formatNumber } from '../../../text/format.ts';
  import type { EventOf, RunEvent } from '../../../trace/events.ts';
  import type { CascadeSpec } from '../../../trace/spec.ts';
  import FilePath from '../FilePath.svelte';
  import WalkPicture from '../graph/WalkPicture.svelte';
  import { callText, type StepLinks } from './call-text.ts';
  import EscalationStep from './EscalationStep.svelte';
  import Fold from './Fold.svelte';
  import Reasons from './Reasons.svelte';
  import Step from './Step.svelte';

  interface Props {
    event: RunEvent;
    /** How many replies there have been, this event included. */
    replies: number;
    isPerson: boolean;
    cascade?: CascadeSpec;
    links: StepLinks;
  }

  const PREPARED = {
    model: 'Loaded the model',
    index: 'Indexed the source files',
    graph: 'Built the code graph',
    terrain: 'Indexed the paths and names',
    sandbox: 'Opened the read-only shell',
    interpreter: "Started the script's sandbox",
  };
  const LOOKUPS = {
    files: 'Listed the repository',
    bm25: 'Searched by keywords',
    scout: 'Asked scout',
    entities: 'Listed entities',
    edges: 'Listed edges',
    sources: 'Read the code of entities',
    history: 'Read the git history',
  };

  let { event, replies, isPerson, cascade, links }: Props = $props();
  // Derived, so that an open picture is not drawn again for each new step.
  const { repository, entityHref } = $derived(links);
  const walk = $derived(event.type === 'tool' ? event.walk : undefined);

  function resultText({ tool, output, seen }: EventOf<'tool'>): string {
    if (tool === 'read') return '';
    if (/^\([a-z ]+\)$/.test(output)) return output.slice(1, -1);
    return seen.length > 1
      ? formatCount(seen.length, 'file')
      : formatCount(output.split('\n').length, 'line');
  }
</script>

{#if event.type === 'prepared'}
  <Step note={formatDuration(event.ms)}><p class="hint">{PREPARED[event.what]}</p></Step>
{:else if event.type === 'lookup' && event.what === 'history'}
  <Step><p class="hint">{LOOKUPS.history}: {formatCount(event.count, 'commit')}</p></Step>
{:else if event.type === 'lookup'}
  <Step>
    {const past = $derived(event.commits && `, with ${formatCount(event.commits, 'commit')} of git history`)}
    <p class="hint">
      {LOOKUPS[event.what]}{event.query && ` for “${event.query}”`}{past}: {formatCount(
        event.count,
        'result',
      )}
    </p>
  </Step>
{:else if event.type === 'embedding'}
  <Step note={formatDuration(event.ms)}>
    <p class="hint">
      Embedded {formatCount(event.count, 'text')}{event.cached > 0
        ? `, ${formatNumber(event.cached)} from the cache`
        : ''}
    </p>
  </Step>
{:else if event.type === 'note'}
  <Step><p class="note">{event.text}</p></Step>
{:else if event.type === 'shortlist' && event.text === ''}
  <Step><p>Scout found no file to shortlist</p></Step>
{:else if event.type === 'shortlist'}
  <Step>
    <Fold text={event.text}>
      {#snippet summary()}
        <span>
          Scout's shortlist{#if event.files[0]}, from <code>{event.files[0]}</code>{/if}
        </span>
        <span class="hint result">
          {formatCount(event.files.length, 'file')} · {formatDuration(event.ms)}
        </span>
      {/snippet}
    </Fold>
  </Step>
{:else if event.type === 'escalation' && cascade}
  <EscalationStep {event} {cascade} />
{:else if event.type === 'prompt'}
  <Step>
    <Fold text={`${event.system}\n\n${event.user}`}>
      {#snippet summary()}
        <span>The prompt</span>
        {#if event.cut}
          <span class="tag">
            issue cut to {formatNumber(event.cut.kept)} of {formatCount(event.cut.total, 'character')}
          </span>
        {/if}
      {/snippet}
    </Fold>
  </Step>
{:else if event.type === 'reply' && isPerson}
  <Step number={replies}><p class="hint">Thought for {formatDuration(event.ms)}</p></Step>
{:else if event.type === 'reply'}
  {const { reasoningTokens } = $derived(event.usage)}
  <Step number={replies} note={formatDuration(event.ms)}>
    {#if event.thought === undefined}<pre class="raw">{event.text || '(an empty reply)'}</pre>{:else}<p>
        {event.thought}
      </p>{/if}
    {#if event.reasoning}
      <div class="reasoning">
        <Fold text={event.reasoning}>
          {#snippet summary()}
            <span>Its reasoning</span>
            {#if reasoningTokens}<span class="hint result">{formatCount(reasoningTokens, 'token')}</span>{/if}
          {/snippet}
        </Fold>
      </div>
    {:else if reasoningTokens}
      <p class="hint">It reasoned first, for {formatCount(reasoningTokens, 'token')}.</p>
    {/if}
  </Step>
{:else if event.type === 'tool'}
  <Step>
    <Fold text={event.output}>
      {#snippet summary()}
        <code>{callText(event)}</code>
        {#if event.failed}<span class="tag danger">error</span>{:else}<span class="hint result">
            {resultText(event)}
          </span>{/if}
      {/snippet}
      {#if walk && repository && entityHref}
        <div class="picture">
          <WalkPicture {repository} {walk} hrefOf={entityHref} isThumbnail />
        </div>
      {/if}
    </Fold>
  </Step>
{:else if event.type === 'sample'}
  <Step>
    <p>
      <strong>Sample {event.number}:</strong>
      {#if event.answer}
        {const { ranking, entities = [] } = $derived(event.answer)}
        <code>
          {(entities.length > 0 ? entities.map(({ id }) => id) : ranking.map(({ path }) => path)).join(', ')}
        </code>
      {:else}
        {event.message}
      {/if}
    </p>
  </Step>
{:else if event.type === 'nudge'}
  <Step><p class="hint">Told the model: “{event.text}”</p></Step>
{:else if event.type === 'answer'}
  <Step>
    {const unpicked = $derived(event.ranking.filter(({ unpicked }) => unpicked).length)}
    <p>
      Ranked {formatCount(event.ranking.length, 'file')}{#if unpicked > 0}: the model's {event.ranking
          .length - unpicked} first, then {unpicked} in scout's order{/if}
    </p>
    {#each event.ranking as { path, repairedFrom, score, evidence, reasons, probability } (path)}
      {#if repairedFrom}
        <p class="hint">Repaired <code>{repairedFrom}</code> to <code>{path}</code></p>
      {/if}
      {#if reasons}
        <div class="evidence">
          <a class="wide" href={links.fileHref?.(path)}><FilePath {path} /></a>
          <span class="hint" title="The chance that the fix changes it">
            {Math.round(100 * (probability ?? 0))}%
          </span>
        </div>
        <Reasons {reasons} />
      {:else if evidence}
        <div class="evidence">
          <a href={links.fileHref?.(path)}><FilePath {path} /></a>
          <span class="terms hint" title="The words that counted most">{evidence.join(', ')}</span>
          <span class="hint">{score?.toFixed(1)}</span>
        </div>
      {/if}
    {/each}
  </Step>
{/if}

<style>
  .note {
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  .raw {
    white-space: pre-wrap;
  }

  .reasoning {
    margin-top: 0.3rem;
  }

  .picture {
    padding: 0.4rem 0;
    background: var(--surface);
  }

  .result {
    white-space: nowrap;
  }

  .evidence {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) 2.5rem;
    align-items: center;
    gap: 0.6rem;
    min-height: 1.5rem;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  .wide {
    grid-column: span 2;
  }

  .evidence > :last-child {
    text-align: end;
  }

  .terms {
    overflow: hidden;
    text-overflow: ellipsis;
  }

  a {
    display: flex;
    color: inherit;
    text-decoration: none;
  }

  a[href]:hover {
    color: var(--accent);
  }
</style>
