<script lang="ts">
  import { ownExplorers } from '../../../app/own-explorers.ts';
  import { hrefOf } from '../../../app/route.ts';
  import { codeIn, script } from '../../../explorers/scripts/script.ts';
  import Choice from '../Choice.svelte';
  import ScriptText from '../ScriptText.svelte';

  let { code, onchange }: { code: string; onchange: (code: unknown) => void } = $props();
  const scripts = $derived(ownExplorers.items.filter(({ explorer }) => explorer === script.name));
  const name = $derived(scripts.find(({ settings }) => codeIn(settings) === code)?.name);
  const options = $derived([
    ...(name === undefined ? [{ value: '', text: 'The one below' }] : []),
    ...scripts.map(({ name }) => ({ value: name, text: name })),
  ]);
</script>

<div class="hstack wrap">
  <Choice
    label="Script"
    {options}
    value={name ?? ''}
    onchange={(chosen) => onchange(codeIn(ownExplorers.get(chosen)?.settings) ?? code)}
  />
  <a class="hint" href={hrefOf('build', { explorer: name })}>{name ? 'Edit it' : 'Write one'} on Build</a>
</div>
<ScriptText {code} />
