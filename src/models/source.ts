import type { EndpointOptions } from './endpoint.ts';

/** Where a prebuilt model's files are, in place of its publisher's hosts. */
export interface WebLlmMirror {
  url: string;
  libraryUrl: string;
}

/** Everything that the model's worker needs to load one. */
export type ModelSource =
  | { kind: 'webllm'; name: string; contextTokens: number; mirror?: WebLlmMirror }
  | { kind: 'gguf-download'; name: string; contextTokens: number; url: string }
  | { kind: 'gguf-file'; name: string; contextTokens: number; file: Blob }
  | ({ kind: 'endpoint' } & EndpointOptions);

export interface LoadProgress {
  stage: 'connecting' | 'downloading' | 'loading' | 'testing';
  /** From 0 to 1, where the stage can tell. */
  fraction?: number;
}
