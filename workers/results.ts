import { expose } from 'comlink';
import { importRuns } from '../src/ui/exchange/import-runs.ts';
import { importResults } from '../src/ui/experiments/import-results.ts';

const api = { importResults, importRuns };
export type ResultsWorker = typeof api;

expose(api);
