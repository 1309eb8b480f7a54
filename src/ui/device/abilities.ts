import type { Catalogue } from '../../models/catalogue.ts';
import { formatBytes } from '../../text/format.ts';
import type { Findings } from './findings.ts';

/** What the findings mean for someone who wants to use the app. Only what was tried is stated as fact. */
export function abilitiesFrom(findings: Findings, { recommended, cpuFallback }: Catalogue): string[] {
  const { Isolation, Storage, WebGPU, WebContainer, WebLLM } = findings;
  const threads = Isolation?.outcome === 'passed' ? '' : ', on one thread';
  const instead = `Use ${cpuFallback.title} on the CPU instead (${formatBytes(cpuFallback.downloadBytes)}${threads}; a step can take minutes), or connect an endpoint such as Ollama.`;

  function models(): string {
    if (WebGPU?.outcome !== 'passed') return `There is no GPU for a model. ${instead}`;
    if (WebLLM?.outcome === 'failed') return `A model did not work on the GPU. ${instead}`;
    const advice = `${recommended.title} (${formatBytes(recommended.downloadBytes)}) should suit this machine.`;
    return WebLLM?.outcome === 'passed'
      ? `Models run on the GPU. ${advice}`
      : `There is a GPU, though no model has been tried on it. ${advice}`;
  }

  function container(): string {
    if (WebContainer?.outcome === 'passed') return 'The WebContainer works, which the terminal needs.';
    return WebContainer?.outcome === 'failed' || Isolation?.outcome === 'failed'
      ? 'The WebContainer and its terminal do not work here. Explorers use the built-in sandbox.'
      : 'The WebContainer, which the terminal needs, has not been tried.';
  }

  return [
    'Scout, bm25, the graph, and playing the explorer yourself need no GPU, model or WebContainer.',
    models(),
    container(),
    ...(Storage?.outcome === 'failed' ? ['Runs, models and your own repositories cannot be kept.'] : []),
  ];
}
