import { SvelteMap } from 'svelte/reactivity';
import type { ClassRow, Scope } from '../../share/collect/class-table.ts';
import { formatCount } from '../../text/format.ts';
import type { PickedFiles } from '../experiments/picked-results.ts';
import { repositoryFromDrop, type PickedFolder } from '../repository/picked-files.ts';

type Lot = { title: string } & ({ files: PickedFiles } | { list: string });

/** Files can be added again after a reload, but pasted links and typed names would be gone. */
const askBeforeLeaving = (event: Event) => event.preventDefault();

/** What a lecturer has added. It lasts as long as the tab, and nothing of it is stored. */
class Inbox {
  lots = $state.raw<Lot[]>([]);
  scope = $state<Scope>('usual');
  readonly #names = new SvelteMap<string, string>();
  #listCount = 0;

  addFolder({ name, files }: PickedFolder): void {
    this.#addFiles(
      name,
      files.map(({ path, file }) => ({ path: `${name}/${path}`, file })),
    );
  }

  addLoose(files: readonly File[]): void {
    this.#addFiles(
      files.length === 1 && files[0] ? files[0].name : formatCount(files.length, 'file'),
      files.map((file) => ({ path: file.name, file })),
    );
  }

  /** Must be called during the drop event. */
  async addDropped(dropped: DataTransfer): Promise<void> {
    if (![...dropped.items].some((item) => item.webkitGetAsEntry()?.isDirectory))
      return this.addLoose([...dropped.files]);
    if (dropped.files.length > 1) throw new Error('Drop files, or one folder that holds them all.');
    this.addFolder((await repositoryFromDrop(dropped)) as PickedFolder);
  }

  addList(list: string): void {
    this.lots = [...this.lots, { list, title: `List ${++this.#listCount}` }];
    addEventListener('beforeunload', askBeforeLeaving);
  }

  remove(lot: Lot): void {
    this.lots = this.lots.filter((other) => other !== lot);
    if (this.lots.length === 0) this.allowLeaving();
  }

  allowLeaving(): void {
    removeEventListener('beforeunload', askBeforeLeaving);
  }

  named(row: ClassRow): ClassRow {
    return { ...row, name: this.#names.get(keyOf(row)) ?? row.name };
  }

  rename(row: ClassRow, name: string): void {
    this.#names.set(keyOf(row), name.trim());
    addEventListener('beforeunload', askBeforeLeaving);
  }

  /** A folder that is added again for its late arrivals does not make repeats of the rest. */
  #addFiles(title: string, files: PickedFiles): void {
    const identityOf = ({ path, file }: PickedFiles[number]) => `${path} ${file.size} ${file.lastModified}`;
    const added = new Set(files.map(identityOf));
    const earlier = this.lots.flatMap<Lot>((lot) => {
      if (!('files' in lot)) return lot;
      const rest = lot.files.filter((file) => !added.has(identityOf(file)));
      return rest.length > 0 ? { ...lot, files: rest } : [];
    });
    this.lots = [...earlier, { title, files }];
  }
}

/** Files that were added one by one may all have the same name. */
function keyOf({ submission: { source, predictions } }: ClassRow): string {
  return JSON.stringify([source, predictions[0]]);
}

export const inbox = new Inbox();
