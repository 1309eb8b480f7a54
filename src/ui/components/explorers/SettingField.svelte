<script lang="ts">
  import type { Field } from '../../../explorers/fields.ts';
  import NumberInput from '../NumberInput.svelte';
  import Segmented from '../Segmented.svelte';
  import Toggles from '../Toggles.svelte';
  import FileField from './FileField.svelte';
  import ScriptField from './ScriptField.svelte';

  interface Props {
    field: Field;
    value: unknown;
    disabled: boolean;
    onchange: (value: unknown) => void;
  }

  const { field, value, disabled, onchange }: Props = $props();
  const { title, description, control } = $derived(field);
  const id = $props.id();
</script>

{#snippet hint()}
  {#if description}<span class="hint">{description}</span>{/if}
{/snippet}

{#if field.kind === 'list'}
  {const { options, meanings, listsOff } = $derived(field)}
  {const flipped = (some: string[]) => (listsOff ? options.filter((option) => !some.includes(option)) : some)}
  {const ticked = $derived(flipped(value as string[]))}
  {const mayBeEmpty = $derived(field.schema.safeParse(flipped([])).success)}
  {#if meanings}
    <fieldset class={['wide', { named: listsOff }]} {disabled}>
      <legend>{listsOff ? description : title}</legend>
      {#each options as option (option)}
        <label>
          <input
            type="checkbox"
            checked={ticked.includes(option)}
            disabled={!mayBeEmpty && ticked.length === 1 && ticked[0] === option}
            onchange={() =>
              onchange(flipped(options.filter((one) => ticked.includes(one) !== (one === option))))}
          />
          {#if listsOff}<b>{option}</b>{/if}
          <span class={{ hint: listsOff }}>{meanings[option]}</span>
        </label>
      {/each}
    </fieldset>
  {:else}
    <div class="row wide">
      <span>{title}</span>
      <Toggles
        label={title}
        {options}
        chosen={ticked}
        mayBeEmpty={mayBeEmpty && !listsOff}
        onchange={(chosen) => onchange(flipped(chosen))}
      />
    </div>
  {/if}
{:else if control === 'script'}
  <div class="wide vstack tight"><ScriptField code={value as string} {onchange} /></div>
{:else if control === 'file'}
  <div class="wide vstack tight"><FileField {field} isSet={value !== undefined} {onchange} /></div>
{:else if field.kind === 'boolean'}
  <label class="switch wide">
    <input
      type="checkbox"
      {disabled}
      checked={value as boolean}
      onchange={({ currentTarget }) => onchange(currentTarget.checked)}
    />
    {title}
    {@render hint()}
  </label>
{:else if field.kind === 'number' && control === 'segmented'}
  {const { min = 0, max = 0 } = $derived(field)}
  {const options = $derived(Array.from({ length: max - min + 1 }, (_, at) => ({ value: min + at })))}
  <div class="row wide">
    <span>{title}</span>
    <Segmented label={title} small {options} value={value as number} {onchange} />
  </div>
{:else if field.kind === 'number' && control === 'slider'}
  {const percent = $derived(Math.round(100 * (value as number)))}
  <div class="field wide">
    <div class="slider">
      <label for={id}>{title}</label>
      <input
        {id}
        type="range"
        min="0"
        max="100"
        value={percent}
        aria-valuetext="{percent}%"
        {disabled}
        oninput={({ currentTarget }) => onchange(currentTarget.valueAsNumber / 100)}
      />
      <b aria-hidden="true">{percent}%</b>
    </div>
    {@render hint()}
  </div>
{:else}
  <label class={['field', { wide: field.kind === 'text', half: field.kind === 'choice' }]}>
    {title}
    {#if field.kind === 'number'}
      <NumberInput
        min={field.min}
        max={field.max}
        step={field.isWhole ? undefined : 'any'}
        {disabled}
        value={value as number}
        {onchange}
      />
    {:else if field.kind === 'choice'}
      <select {disabled} {value} onchange={({ currentTarget }) => onchange(currentTarget.value)}>
        {#each field.options as option (option)}<option>{option}</option>{/each}
      </select>
    {:else if control === 'textarea'}
      <textarea
        rows="8"
        spellcheck="false"
        {disabled}
        value={value as string}
        oninput={({ currentTarget }) => onchange(currentTarget.value)}></textarea>
    {:else}
      <input {disabled} {value} oninput={({ currentTarget }) => onchange(currentTarget.value)} />
    {/if}
    {@render hint()}
  </label>
{/if}

<style>
  .field {
    flex: 1 1 7.5rem;
    align-content: start;
    min-width: 0;
  }

  .field.half {
    flex-basis: 40%;
  }

  .wide,
  .field.wide {
    flex: 1 1 100%;
  }

  textarea {
    font: var(--text-small) / 1.55 var(--mono);
    resize: vertical;
  }

  fieldset {
    display: grid;
    gap: 0.35rem;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  legend {
    margin-bottom: 0.35rem;
    padding: 0;
  }

  fieldset label,
  .slider {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }

  .named label,
  .row {
    display: grid;
    grid-template-columns: auto 5.5rem 1fr;
    align-items: baseline;
    gap: 0.5rem;
  }

  .row {
    grid-template-columns: 5.5rem auto;
    justify-content: start;
  }

  legend,
  b,
  .row,
  .switch {
    font-weight: 500;
  }

  .switch {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    column-gap: 0.4rem;
  }

  .switch .hint {
    grid-column: 2;
  }

  .slider input {
    flex: 1;
    padding: 0;
    border: 0;
  }

  .slider b {
    width: 2.75rem;
    color: var(--accent);
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
</style>
