import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { parentPort } from 'node:worker_threads';
import { Interpreter } from '../explorers/scripts/interpreter.ts';
import { loadWasm } from './wasm-files.ts';

if (parentPort) expose(new Interpreter(() => loadWasm('quickjs')), nodeEndpoint(parentPort));
