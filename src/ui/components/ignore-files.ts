import { isDialogOpen } from './dialogs.ts';

/** A file dropped beside its target would replace the page, and end an experiment. */
export function ignoreFiles(event: DragEvent): void {
  if (event.dataTransfer?.types.includes('Files') && !isDialogOpen()) event.preventDefault();
}
