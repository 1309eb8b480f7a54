import { expose } from 'comlink';
import { collect } from '../src/share/collect/collect.ts';
import { importRuns } from '../src/ui/exchange/import-runs.ts';
import { importResults } from '../src/ui/experiments/import-results.ts';

const api = { collect, importResults, importRuns };
export type ResultsWorker = typeof api;

expose(api);
