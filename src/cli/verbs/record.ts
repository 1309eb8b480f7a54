import { InvalidArgumentError, Option, type Command } from 'commander';
import { join } from 'node:path';
import { STARTER_ID } from '../../datasets/starter.ts';
import { methodOfRun, nameOf } from '../../experiments/method.ts';
import {
  RECORDED_SAMPLE,
  RECORDING_ID,
  RECORDING_VERSION,
  type RecordingManifest,
} from '../../experiments/recordings/recording.ts';
import { formatCount } from '../../text/format.ts';
import { summarize } from '../../trace/summary.ts';
import type { Trace } from '../../trace/trace.ts';
import { replaceFile } from '../files.ts';
import { wholeNumber } from '../option-values.ts';
import { addExplorerOptions, type ExplorerOptions } from '../options.ts';
import { ResultsFolder } from '../results-folder.ts';
import { RECORDED_FOLDER } from '../shared-runs.ts';
import { run } from './run.ts';

interface RecordOptions extends ExplorerOptions {
  out: string;
  sample: number;
  name?: string;
  engine?: string;
  machine?: string;
  note?: string;
}

export function addRecord(program: Command): void {
  const verb = program
    .command('record')
    .description('record an explorer on the shared starter tasks, to ship with the site; resumes')
    .argument('<id>', 'a short name for the recording and its folder, such as rerank-3b', recordingId)
    .option('--name <text>', 'what Compare calls it (default: its explorer, model and settings)')
    .option('--engine <text>', 'the program behind the endpoint, with its version')
    .option('--machine <text>', 'the hardware that the program runs on')
    .option('--note <text>', 'anything else that a reader of the figures should know')
    .option('--sample <n>', 'how many starter tasks', wholeNumber(1), RECORDED_SAMPLE.size)
    .addOption(
      new Option('--out <dir>', 'the folder that holds the recordings').default(
        RECORDED_FOLDER,
        'datasets/recorded',
      ),
    );
  addExplorerOptions(verb).action(record);
}

function recordingId(text: string): string {
  if (RECORDING_ID.test(text)) return text;
  throw new InvalidArgumentError('Expected small letters, digits, dots and hyphens, such as rerank-3b.');
}

async function record(id: string, options: RecordOptions): Promise<void> {
  if ((options.endpoint ?? options.encoderEndpoint) && !(options.engine && options.machine))
    throw new Error('Say what is behind the endpoint, with --engine and --machine.');

  const folder = new ResultsFolder(join(options.out, id));
  await run({
    ...options,
    explorer: options.explorer === undefined ? undefined : [options.explorer],
    dataset: 'starter',
    out: folder.path,
    sampleSeed: RECORDED_SAMPLE.seed,
    repeats: 1,
  });

  const traces = (await folder.read()).map(forPublishing);
  const [first] = traces;
  // A larger sample may have left runs here that this one did not retry.
  if (!first || traces.some(({ events }) => summarize(events).status === 'failed'))
    throw new Error(`${folder.path} holds failed runs of other tasks. Raise --sample to retry them.`);

  await folder.resetTo(traces);
  const manifest = manifestOf(first, traces, options);
  await replaceFile(join(folder.path, 'recording.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Without the endpoint's address, which may be private, or the digits of a time that are only noise. */
function forPublishing(trace: Trace): Trace {
  const json = JSON.stringify(trace, (key, value: unknown) => {
    if (key === 'endpoint') return undefined;
    return (key === 'ms' || key === 'agentMs') && typeof value === 'number'
      ? Number(value.toFixed(1))
      : value;
  });
  return JSON.parse(json) as Trace;
}

function manifestOf(
  { spec, device, startedAt }: Trace,
  traces: readonly Trace[],
  { name, engine, machine, note }: RecordOptions,
): RecordingManifest {
  return {
    version: RECORDING_VERSION,
    name: name ?? nameOf(methodOfRun(spec, 0)),
    explorer: spec.explorer,
    model: spec.agent?.model,
    engine: engine ?? device.runtime,
    machine: machine ?? [device.processor, formatCount(device.cores, 'core')].filter(Boolean).join(', '),
    note,
    recordedAt: startedAt,
    device,
    datasetId: STARTER_ID,
    taskIds: traces.map((trace) => trace.spec.task.id),
  };
}
