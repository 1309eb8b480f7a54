<script lang="ts">
  import type { Explorer } from '../../../explorers/explorer.ts';
  import { fieldsOf, valueOf, withSetting, type Field } from '../../../explorers/fields.ts';
  import type { Settings } from '../../../explorers/settings.ts';
  import { groups } from '../../../text/groups.ts';
  import SettingField from './SettingField.svelte';

  interface Props {
    id: string;
    explorer: Explorer;
    /** A setting that is edited elsewhere. */
    without?: string;
    settings: Settings;
  }

  let { id, explorer, without, settings = $bindable() }: Props = $props();
  const config = $derived(explorer.config.parse(settings));
  const sections = $derived(
    groups(
      fieldsOf(explorer).filter(({ key, control }) => control !== 'none' && key !== without),
      ({ section = '' }) => section,
    ),
  );

  function change(field: Field, value: unknown) {
    if (field.schema.safeParse(value).success) settings = withSetting(explorer, settings, field, value);
  }
</script>

{#snippet form(fields: Field[])}
  <div class="fields">
    {#each fields as field (field.key)}
      <SettingField
        {field}
        value={valueOf(field, config)}
        disabled={field.idle?.(config) !== undefined}
        onchange={(value) => change(field, value)}
      />
    {/each}
  </div>
{/snippet}

<form {id} method="dialog">
  {#each sections as fields, at (fields[0].section)}
    {#if at === 0}
      {@render form(fields)}
    {:else}
      <details>
        <summary>{fields[0].section}</summary>
        {@render form(fields)}
      </details>
    {/if}
  {/each}
</form>

<style>
  form {
    display: grid;
    gap: 1rem;
  }

  .fields {
    display: flex;
    flex-wrap: wrap;
    gap: 0.75rem;
  }

  summary {
    font-weight: 500;
  }

  details[open] summary {
    margin-bottom: 0.75rem;
  }
</style>
