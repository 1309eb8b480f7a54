import { completeLocation, completePath } from '../../explorers/person/locations.ts';
import { SnapshotLookups } from '../../explorers/snapshot-lookups.ts';
import { ROOT, type CodeGraph, type Entity, type FileProblem, type Span } from '../../graph/graph.ts';
import { neighbourhood, type Neighbour, type Walk } from '../../graph/neighbourhood.ts';
import { firstLook } from '../../search/first-look.ts';
import { explain, type Question } from '../../search/scout/explain.ts';
import { tunedWeights, type Tuning } from '../../search/scout/tuning.ts';
import type { WeighedFile } from '../../search/scout/weighed.ts';
import { stemOf } from '../../search/scout/word-forms.ts';
import { countTerms, termsIn, WORD } from '../../search/tokens.ts';
import { baseName } from '../../snapshot/paths.ts';
import { TreemapLayout, type TreemapCell, type TreemapCells } from './treemap-layout.ts';

const MAX_SHOWN_CHARACTERS = 2e6;

const MAX_LISTED = 40;

export type FileContents =
  { path: string; text: string; isCut: boolean; spans: Span[] } | { problem: string };

export interface GraphOverview {
  counts: CodeGraph['counts'];
  /** The first few of `problemCount`. */
  problems: FileProblem[];
  problemCount: number;
  mostUsed: Entity[];
}

/** Lives in the tools worker, and answers the page's questions beside the explorer's. */
export class SnapshotView extends SnapshotLookups {
  #map: { folder: string; layout: TreemapLayout } | undefined;

  fileCount(): number {
    return this.snapshot.files.length;
  }

  treemap(width: number, height: number, folder = ''): TreemapCells {
    return this.#layoutFor(width, height, folder).cells();
  }

  treemapCells(width: number, height: number, paths: readonly string[], folder = ''): TreemapCell[] {
    return this.#layoutFor(width, height, folder).cellsOf(paths);
  }

  /** The paths that hold every word of the query. */
  findFiles(query: string, limit: number): string[] {
    const words = query.toLowerCase().split(/\s+/);
    const matches = this.snapshot.files.filter(({ path }) =>
      words.every((word) => path.toLowerCase().includes(word)),
    );
    return matches.slice(0, limit).map(({ path }) => path);
  }

  firstLook(issue: string, limit: number): string[] {
    return firstLook(this.snapshot, issue, limit);
  }

  completePath(start: string): string[] {
    return completePath(this.snapshot, start);
  }

  async completeLocation(start: string): Promise<string[]> {
    return completeLocation(await this.codeMap(), start);
  }

  async graphOverview(): Promise<GraphOverview> {
    const { graph } = await this.codeMap();
    const uses = new Map<string, number>();
    for (const { to, kind, guess } of graph.edges()) {
      if ((kind === 'invoke' || kind === 'inherit') && !guess) uses.set(to, (uses.get(to) ?? 0) + 1);
    }
    const mostUsed = [...uses].sort(([, a], [, b]) => b - a).slice(0, MAX_LISTED);
    return {
      counts: graph.counts,
      problems: graph.problems.slice(0, MAX_LISTED),
      problemCount: graph.problems.length,
      mostUsed: mostUsed.flatMap(([id]) => graph.entity(id) ?? []),
    };
  }

  /** By id or name, then by part of a name, which is what a half-typed word is, then by text. */
  async findEntities(query: string): Promise<{ entities: Entity[]; hint?: string }> {
    const map = await this.codeMap();
    const part = query.trim().toLowerCase();
    const partial = [...map.graph.entities()].filter(({ id }) =>
      baseName(id).replace(/^.*:/, '').toLowerCase().includes(part),
    );
    const { hits, hint } = map.index.search(query, MAX_LISTED);
    const all = [...map.find(query), ...partial, ...hits.flatMap(({ id }) => map.graph.entity(id) ?? [])];
    return {
      entities: [...new Map(all.map((entity) => [entity.id, entity])).values()].slice(0, MAX_LISTED),
      hint,
    };
  }

  async explain(question: Question, tuning: Tuning = {}): Promise<WeighedFile[]> {
    return explain(await this.scoutsCodebase(), question, tunedWeights(tuning));
  }

  /** As they are written. A word counts as present if every term of it is. */
  wordsNotIn(path: string, text: string): string[] {
    const stems = new Set([...countTerms(`${path} ${this.text(path) ?? ''}`).keys()].map(stemOf));
    const words = [...new Set(text.match(WORD))].slice(0, MAX_LISTED);
    return words.filter((word) => termsIn(word).some((term) => !stems.has(stemOf(term))));
  }

  async neighbourhood(walk: Walk): Promise<Neighbour[]> {
    return neighbourhood((await this.codeMap()).graph, walk);
  }

  /** Of a file, or of the file that defines an entity. */
  async contents(id: string): Promise<FileContents> {
    const isEntity = !this.snapshot.file(id) && this.snapshot.file(id.slice(0, id.lastIndexOf(':')));
    const { path, spans } = (isEntity && (await this.codeMap()).graph.entity(id)) || { path: id, spans: [] };
    if (!this.snapshot.file(path)) {
      const isFolder = path === ROOT || this.snapshot.files.some((file) => file.path.startsWith(`${path}/`));
      return {
        problem: isFolder
          ? 'This is a directory. Choose a file in it.'
          : 'There is no such file or entity in this repository.',
      };
    }
    if (this.snapshot.file(path)?.isSecret)
      return {
        problem: 'This file may hold secrets, so its contents are left out. No explorer can read it.',
      };
    if (!this.snapshot.bytes(path))
      return { problem: 'This file could not be read when the repository was added.' };
    const text = this.snapshot.text(path);
    if (text === undefined) return { problem: 'This is a binary file.' };
    return {
      path,
      spans,
      text: text.slice(0, MAX_SHOWN_CHARACTERS),
      isCut: text.length > MAX_SHOWN_CHARACTERS,
    };
  }

  #layoutFor(width: number, height: number, folder: string): TreemapLayout {
    if (
      this.#map?.folder !== folder ||
      this.#map.layout.width !== width ||
      this.#map.layout.height !== height
    ) {
      const files = this.snapshot.files.filter(({ path }) => folder === '' || path.startsWith(`${folder}/`));
      this.#map = { folder, layout: new TreemapLayout(files, width, height) };
    }
    return this.#map.layout;
  }
}
