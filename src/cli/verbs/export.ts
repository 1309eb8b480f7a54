import { Option, type Command } from 'commander';
import { predictionOf } from '../../datasets/prediction-of.ts';
import { parseTraceLines, type TraceLine } from '../../experiments/result-lines.ts';
import { GATE_KEYS, type GateKey } from '../../scoring/gates.ts';
import { atifOf } from '../../share/atif/export.ts';
import { withoutCredentials } from '../../share/credentials.ts';
import { MAX_LINK_LENGTH, reachWarning, siteAddress } from '../../share/link/address.ts';
import { fragmentOf } from '../../share/link/fragment.ts';
import { locAgentLine } from '../../share/locagent.ts';
import { REPAIRERS, rowsFor, type Repairer } from '../../share/repairers.ts';
import { shareRun } from '../../share/run/shared-run.ts';
import { fileOf, tokenOf } from '../../share/shared.ts';
import { formatCount, formatNumber } from '../../text/format.ts';
import { atPath, readAs } from '../files.ts';
import { wholeNumber } from '../option-values.ts';
import { recordedIdOf } from '../shared-runs.ts';
import { TRAINING_OPTIONS, trainingLines, type TrainingOptions } from '../training-data.ts';

/** Where `dowser serve` puts the app. */
const LOCAL_SITE = 'http://127.0.0.1:4747/';

interface ExportOptions extends TrainingOptions {
  traces: string;
  format: keyof typeof FORMATS;
  address?: string;
  withResults?: boolean;
  gate?: GateKey;
  top?: number;
}

interface ExportFormat {
  summary: string;
  /** One for each trace that suits the format, in their order. */
  lines(traces: TraceLine[], options: ExportOptions): string[] | Promise<string[]>;
}

const FORMATS = {
  link: { summary: 'a link that replays the run', lines: linksTo },
  file: {
    summary: 'the same as JSON, for a run too big for a link',
    lines: (traces, options) => traces.map((trace) => fileOf(shareRun(trace, options))),
  },
  atif: {
    summary: "a trajectory in Harbor's format",
    lines: (traces) => traces.map((trace) => JSON.stringify(atifOf(trace))),
  },
  locagent: {
    summary: "a prediction in LocAgent's shape",
    lines: locAgentLines,
  },
  agentless: { summary: 'the files for Agentless to start from', lines: linesFor('agentless') },
  'mini-swe-agent': {
    summary: 'a task for that repairer, with the files as a hint',
    lines: linesFor('mini-swe-agent'),
  },
  sft: { summary: "a successful run's messages, to fine-tune a model on", lines: trainingLines },
} satisfies Record<string, ExportFormat>;

export function addExport(program: Command): void {
  const summaries = Object.entries(FORMATS).map(([name, { summary }]) => `${name}: ${summary}`);
  const verb = program
    .command('export')
    .description('write each trace as a line in another format')
    .requiredOption('--traces <file>', 'a traces.jsonl, or - for standard input')
    .addOption(
      new Option('--format <name>', summaries.join('; ')).choices(Object.keys(FORMATS)).makeOptionMandatory(),
    )
    .addOption(
      new Option('--address <url>', `the site that links open (default: ${LOCAL_SITE})`).env(
        'DOWSER_ADDRESS',
      ),
    )
    .option('--with-results', 'put the tool results, which hold source code, in a link or a file')
    .optionsGroup('For a repairer:')
    .addOption(
      new Option('--gate <gate>', 'a hint, or the only files that it may change (default: soft)').choices(
        GATE_KEYS,
      ),
    )
    .option('--top <k>', 'how many files to hand on', wholeNumber(1))
    .optionsGroup('For --format sft:')
    .action(exportTraces);
  for (const option of TRAINING_OPTIONS) verb.addOption(option);
}

async function exportTraces(options: ExportOptions): Promise<void> {
  const stray = TRAINING_OPTIONS.find((option) => option.attributeName() in options);
  if (stray && options.format !== 'sft') throw new Error(`--${stray.name()} is only for --format sft.`);
  if ((options.gate ?? options.top) && !REPAIRERS.some((name) => name === options.format))
    throw new Error(`--gate and --top are only for --format ${REPAIRERS.join(' or ')}.`);
  const traces = await readAs(options.traces, (bytes) => {
    const rows = parseTraceLines(bytes);
    if (rows.length === 0) throw new Error('The file holds no traces.');
    return rows.map(({ value }) => withoutCredentials(value));
  });
  const format: ExportFormat = FORMATS[options.format];
  for (const line of await format.lines(traces, options)) console.log(line);
  if (options.withResults) console.error('The tool results are included, and they hold source code.');
}

function locAgentLines(traces: TraceLine[]): string[] {
  const rows = traces.flatMap((trace) => locAgentLine(predictionOf(trace)) ?? []);
  if (rows.length < traces.length)
    console.error(`Missing until retried: ${formatCount(traces.length - rows.length, 'run')} that failed.`);
  return rows.map((row) => JSON.stringify(row));
}

function linesFor(repairer: Repairer): ExportFormat['lines'] {
  return (traces, { gate, top }) => {
    const runs = traces.map((trace) => {
      const { explorer, task } = trace.spec;
      return { prediction: predictionOf(trace), explorer, issue: 'issue' in task ? task.issue : undefined };
    });
    const rows = rowsFor(repairer, runs, { gate, top });
    if (rows.length < runs.length)
      console.error(
        `Left out: ${formatCount(runs.length - rows.length, 'run')} that failed, or that repeat a task.`,
      );
    return rows.map((row) => JSON.stringify(row));
  };
}

async function linksTo(traces: TraceLine[], options: ExportOptions): Promise<string[]> {
  const site = await atPath('--address', () => Promise.resolve(siteAddress(options.address || LOCAL_SITE)));
  const links: string[] = [];
  for (const trace of traces) {
    const run = await recordedIdOf(trace);
    links.push(site + fragmentOf(run === undefined ? { token: tokenOf(shareRun(trace, options)) } : { run }));
  }

  const warning = reachWarning(site);
  if (warning) console.error(`${warning} Name a public site with --address.`);
  const long = links.filter(({ length }) => length > MAX_LINK_LENGTH).length;
  if (long > 0) {
    const limit = formatNumber(MAX_LINK_LENGTH);
    console.error(
      `${formatCount(long, 'link')} came to over ${limit} characters. Use --format file for those.`,
    );
  }
  return links;
}
