<script lang="ts">
  import type { Match } from '../../../experiments/practice.ts';
  import { formatDifference } from '../../../scoring/wording.ts';

  let { practice, exam }: { practice: Match; exam: Match } = $props();
  const gapOf = (side: 'own' | 'rival') => (exam[side].metrics.mrr ?? 0) - (practice[side].metrics.mrr ?? 0);
</script>

<p class="notice">
  <strong>The gap from practice to exam is {formatDifference(gapOf('own'))}.</strong>
  Repositories differ, and scout's own gap is {formatDifference(gapOf('rival'))}. If yours is much lower, your
  idea fits only the practice tasks.
</p>
