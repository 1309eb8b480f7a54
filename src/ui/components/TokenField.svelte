<script lang="ts">
  import { gitHubToken } from '../../app/snapshots/gathering.svelte.ts';
</script>

<details>
  <summary class="hint">Use a GitHub token</summary>
  <label class="field">
    <span class="hint">
      Without one, GitHub answers 60 requests an hour, and shows no private repository. For a private one, it
      must be able to read contents, issues and pull requests. It goes to GitHub's API only, and is forgotten
      when this tab closes.
    </span>
    <input type="password" autocomplete="off" aria-label="GitHub token" bind:value={gitHubToken.value} />
  </label>
</details>

<style>
  summary {
    width: fit-content;
  }

  input {
    max-width: 28rem;
  }
</style>
