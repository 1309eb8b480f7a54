import type { EndpointOptions } from './endpoint.ts';

/** Where a model's files are, if it is not a prebuilt one from its publisher's hosts. */
export interface WebLlmMirror {
  /** The folder of its weights, with a slash at the end. */
  url: string;
  libraryUrl: string;
}

/**
 * Everything that the model's worker needs to load one. A split GGUF's `url` is that of its first part. A `query`
 * may hold a key, so it is sent with the download and never stored.
 */
export type ModelSource =
  | { kind: 'webllm'; name: string; contextTokens: number; mirror?: WebLlmMirror }
  | { kind: 'gguf-download'; name: string; contextTokens: number; url: string; query?: string }
  | { kind: 'gguf-file'; name: string; contextTokens: number; parts: Blob[] }
  | ({ kind: 'endpoint' } & EndpointOptions);

/** A model that is fetched once, and then kept by the browser. */
export type Download = Extract<ModelSource, { kind: 'webllm' | 'gguf-download' }>;

export interface LoadProgress {
  stage: 'connecting' | 'downloading' | 'loading' | 'testing';
  /** From 0 to 1, where the stage can tell. */
  fraction?: number;
}
