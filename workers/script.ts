import engineUrl from '@jitl/quickjs-wasmfile-release-sync/wasm?url';
import { expose } from 'comlink';
import { Interpreter } from '../src/explorers/scripts/interpreter.ts';

expose(new Interpreter(async () => (await fetch(engineUrl)).arrayBuffer()));
