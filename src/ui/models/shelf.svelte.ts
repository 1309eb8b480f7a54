import { SvelteMap } from 'svelte/reactivity';
import { detectDevice } from '../../models/browser/device.ts';
import { deleteDownload, storedPart, type Stored } from '../../models/browser/downloads.ts';
import { deleteKeptFile, keepFile, keptFile } from '../../models/browser/gguf-store.ts';
import { catalogueFor, type Device, type Offer } from '../../models/catalogue.ts';
import type { ModelSource } from '../../models/source.ts';
import { HOSTED_MODELS } from '../offline/hosted.ts';

/** The models that suit this device, and which of them the browser holds. */
export class Shelf {
  device = $state.raw<Device>();
  readonly catalogue = $derived(this.device && catalogueFor(this.device, HOSTED_MODELS));
  /** A copy of the last GGUF file opened from disk. */
  kept = $state.raw<{ name: string; file: Blob }>();
  readonly #stored = new SvelteMap<string, Stored>();

  get offers(): Offer[] {
    return this.catalogue ? [...this.catalogue.gpu, ...this.catalogue.cpu] : [];
  }

  stored(name: string): Stored {
    return this.#stored.get(name) ?? 'none';
  }

  async refresh(): Promise<void> {
    this.device ??= await detectDevice();
    for (const { source } of this.offers) this.#stored.set(source.name, await storedPart(source));
    this.kept = await keptFile();
  }

  async keep(name: string, file: Blob): Promise<void> {
    // A file from the picker is a File; the kept copy comes back as a plain Blob.
    if (file instanceof File) await keepFile(name, file);
  }

  async delete(source: Exclude<ModelSource, { kind: 'endpoint' }>): Promise<void> {
    await (source.kind === 'gguf-file' ? deleteKeptFile() : deleteDownload(source));
    await this.refresh();
  }
}
