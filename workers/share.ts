import { expose } from 'comlink';
import { shareWork } from '../src/ui/share/share-work.ts';

expose(shareWork);
