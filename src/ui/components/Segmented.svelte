<script lang="ts" generics="Value extends string | number">
  interface Props {
    label: string;
    options: readonly { value: Value; text?: string; title?: string }[];
    value: Value;
    small?: boolean;
    onchange: (value: Value) => void;
  }

  let { label, options, value, small = false, onchange }: Props = $props();
  const name = $props.id();
</script>

<div class={{ small }} role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label title={option.title}>
      <input type="radio" {name} checked={option.value === value} onchange={() => onchange(option.value)} />
      {option.text ?? option.value}
    </label>
  {/each}
</div>

<style>
  div {
    display: flex;
    padding: 0.125rem;
    border-radius: var(--radius);
    background: var(--line);
  }

  label {
    position: relative;
    flex: 1 1 auto;
    padding: 0.3rem 0.7rem;
    border-radius: 0.4rem;
    font-weight: 550;
    line-height: 1.4rem;
    text-align: center;
    white-space: nowrap;
  }

  .small label {
    padding: 0.05rem 0.5rem;
    font-size: var(--text-small);
  }

  label:has(:checked) {
    background: var(--surface);
    color: var(--accent);
    box-shadow: 0 1px 2px #00000026;
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }

  @media (width < 28rem) {
    label {
      padding-inline: 0.4rem;
      font-size: var(--text-small);
    }
  }
</style>
