<script lang="ts">
  import { untrack } from 'svelte';
  import { OWN_TASK } from '../../../app/route.ts';
  import { runName } from '../../../app/runs/run-report.ts';
  import { linkedRuns } from '../../../app/share/linked-run.svelte.ts';
  import { RECEIVED_ID } from '../../../app/share/received.ts';
  import { provenanceOf, recordedRunId } from '../../../experiments/recordings/recording.ts';
  import { isPlayed } from '../../../explorers/person/player.ts';
  import { codeIn } from '../../../explorers/scripts/script.ts';
  import { claimedEvents } from '../../../share/run/claimed-events.ts';
  import type { SharedRun } from '../../../share/run/shared-run.ts';
  import { caveatOn, describeReplay } from '../../../share/run/wording.ts';
  import { formatDuration } from '../../../text/format.ts';
  import type { RunSpec } from '../../../trace/spec.ts';
  import { splitIssue } from '../../../trace/task.ts';
  import Icon from '../../components/Icon.svelte';
  import EncoderPicker from '../../components/models/EncoderPicker.svelte';
  import ModelPicker from '../../components/models/ModelPicker.svelte';
  import SideBySide from '../../components/run/SideBySide.svelte';
  import ScriptText from '../../components/ScriptText.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import Banner from './Banner.svelte';
  import type { ReceivedLink } from './link.svelte.ts';
  import { OwnRun } from './own-run.svelte.ts';
  import { ReplayedRun } from './replayed-run.svelte.ts';
  import RunPanels from './RunPanels.svelte';
  import SnapshotChoice from './SnapshotChoice.svelte';

  interface Props {
    link: ReceivedLink;
    run: SharedRun;
    fingerprint: string;
  }

  const TONES = {
    matches: 'good',
    differs: 'bad',
    'other-version': undefined,
    unchecked: undefined,
  } as const;
  const VIEWS = [
    { value: 'shared', text: 'Shared' },
    { value: 'both', text: 'Side by side' },
  ];

  let { link, run, fingerprint }: Props = $props();
  const app = getApp();
  const { runner, models, ownRepositories } = app;
  const replayed = untrack(() => new ReplayedRun(run, link));
  const own = untrack(() => new OwnRun(replayed, fingerprint, app));
  const { replaying, trace, task, snapshot } = $derived(replayed);
  const { spec } = $derived(run);
  const replay = $derived(replaying.result);
  const words = $derived(replay && describeReplay(run, replay, replayed.repository?.id));
  const code = $derived(codeIn(spec.config));
  const isCodeUnrun = $derived(code !== undefined && !replayed.runsCode);
  const canRetry = $derived(
    replaying.problem !== undefined || (snapshot && !isCodeUnrun && replay?.verdict === 'unchecked'),
  );
  const estimateMs = $derived.by(() => {
    const { inputTokens, cachedTokens = 0, outputTokens } = replayed.report?.cost ?? {};
    return inputTokens && outputTokens && models.estimateMs(inputTokens - cachedTokens, outputTokens);
  });
  let view = $state('both');

  const named = (spec: RunSpec) => (isPlayed(spec) ? 'played by hand' : runName({ spec }));

  const lead = $derived.by(() => {
    const first = replayed.report?.ranking[0]?.path;
    const bug = splitIssue(replayed.issue ?? '').title.slice(0, 120);
    return [bug, first].filter(Boolean).join(' → ');
  });

  $effect(() => {
    const id = link.recording ? recordedRunId(link.recording, spec.task.id) : RECEIVED_ID;
    const events = trace?.events ?? claimedEvents(run);
    const device = { runtime: 'unknown', cores: 0 };
    linkedRuns.shown = {
      trace: { id, startedAt: run.startedAt, spec, device, events },
      linkHash: link.hrefTo({}),
    };
    return () => (linkedRuns.shown = undefined);
  });

  function runOrCancel() {
    view = 'both';
    if (own.isRunning) app.cancelRun();
    else if (isPlayed(spec)) own.play();
    else own.start();
  }
</script>

<div class="full-screen">
  <Banner
    {lead}
    headline={words?.headline ?? (replaying.problem ? 'The replay failed' : 'Replaying…')}
    detail={words?.detail ?? replaying.problem}
    tone={replay && TONES[replay.verdict]}
    subject="{spec.task.id === OWN_TASK ? spec.task.repo : spec.task.id} · {named(spec)}"
    sender={run.sender}
    {fingerprint}
    caveat="{caveatOn(run)} {link.recording ? provenanceOf(link.recording) : ''}"
  >
    {#if own.trace}
      <Segmented label="Show" options={VIEWS} value={view} onchange={(chosen) => (view = chosen)} />
    {/if}
    {#if canRetry}<button class="button" onclick={() => replayed.again()}>Replay again</button>{/if}
    {#if estimateMs && !own.trace}
      <span class="hint" title="For the sender's tokens, at this model's speed here">
        About {formatDuration(estimateMs)}
      </span>
    {/if}
    {#if spec.encoder}<EncoderPicker disabled={app.isBusy} />{/if}
    {#if spec.agent}<ModelPicker disabled={app.isBusy} />{/if}
    <button
      class={['button', { primary: !own.isRunning }]}
      disabled={!own.isRunning && own.obstacle !== undefined}
      title={own.obstacle}
      onclick={runOrCancel}
    >
      <Icon name={own.isRunning ? 'stop' : 'play'} />
      {#if own.isRunning}Cancel{:else}{isPlayed(spec) ? 'Play' : 'Run'} this yourself{/if}
    </button>
  </Banner>

  {#if code !== undefined}
    <details class="script card" open={isCodeUnrun}>
      <summary><strong>The sender's script</strong></summary>
      <ScriptText {code} />
      {#if isCodeUnrun && snapshot}
        <p class="hstack wrap">
          <button class="button primary" onclick={() => (replayed.runsCode = true)}>
            Run the script to check
          </button>
          <span class="hint">It runs in a sandbox, with no network and no way to your storage.</span>
        </p>
      {/if}
    </details>
  {/if}
  {#if task && replayed.issue !== task.issue}
    <p class="notice danger">
      The issue in this link is not the one that {task.set.dataset.name} has for the task.
    </p>
  {/if}
  {#if own.trace && runner.saveProblem}
    <p class="notice danger" role="alert">Your run is not saved. {runner.saveProblem}</p>
  {/if}
  {#if 'issue' in spec.task && (snapshot === null || link.view.on)}
    <SnapshotChoice own={ownRepositories} {link} task={spec.task} />
  {/if}

  {#if trace && own.trace && view === 'both' && link.view.file === undefined}
    <div class="both">
      <SideBySide
        left={trace}
        right={own.trace}
        label={task?.label}
        names={[`Shared: ${named(spec)}`, `Yours: ${named(own.trace.spec)}`]}
        links={{ fileHref: (file) => link.hrefTo({ file }) }}
        isRightRunning={own.isRunning}
      />
    </div>
  {:else}
    <RunPanels {replayed} {link} />
  {/if}
</div>

<style>
  .script {
    padding: 0.5rem 0.875rem;

    :global(pre) {
      max-height: 12rem;
      margin-block: 0.5rem;
    }
  }

  .both {
    position: relative;
    min-height: 0;
    overflow: auto;
  }
</style>
