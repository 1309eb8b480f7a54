<script lang="ts">
  import FileButton from '../components/FileButton.svelte';
  import type { Job } from '../components/job.svelte.ts';
  import { STARTER } from '../datasets.ts';
  import { inResultsWorker } from '../experiments/import-in-worker.ts';
  import { hrefOfRun } from '../run/run-report.ts';

  /** The parent shows the job, wherever it has room. */
  let { job }: { job: Job } = $props();

  function add(files: File[]) {
    void job.run('Importing runs', async ({ signal }) => {
      const { report, first } = await inResultsWorker(signal, (api) => api.importRuns(files, STARTER));
      return { message: report.join('\n'), link: { text: 'Open', href: hrefOfRun(first) } };
    });
  }
</script>

<FileButton
  text="Import"
  label="Import runs from ATIF or traces.jsonl"
  look="small"
  takes="files"
  disabled={job.running !== undefined}
  onpick={add}
/>
