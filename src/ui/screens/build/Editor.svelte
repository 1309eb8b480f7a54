<script lang="ts">
  import type { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import { createEditor, showProblem } from './editor.ts';

  interface Props {
    code: string;
    /** The message of this code's last run. */
    problem?: string;
    onchange: (code: string) => void;
  }

  let { code, problem, onchange }: Props = $props();
  let editor = $state.raw<EditorView>();

  function open(parent: HTMLElement) {
    const opened = untrack(() => createEditor(parent, code, (typed) => typed !== code && onchange(typed)));
    editor = opened;
    return () => opened.destroy();
  }

  // An earlier version or another tab may change it. Undo brings back what was there.
  $effect(() => {
    if (editor && editor.state.doc.toString() !== code)
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: code } });
  });
  $effect(() => editor && showProblem(editor, problem));
</script>

<div class="code-view" {@attach open}></div>

<style>
  div {
    height: 100%;

    :global {
      .cm-editor .cm-content {
        caret-color: var(--ink);
      }

      .cm-editor .cm-tooltip {
        max-width: min(26rem, 90vw);
        border: 1px solid var(--line-strong);
        border-radius: 0.35rem;
        background: var(--surface);
        font-family: var(--sans);
      }

      .cm-editor .cm-tooltip-autocomplete li[aria-selected] {
        background: var(--accent);
        color: var(--on-accent);
      }

      .cm-editor .cm-completionDetail {
        margin: 0;
        font-style: normal;
      }

      .cm-editor .cm-lintRange-error {
        background-color: var(--danger-soft);
      }

      .help {
        display: grid;
        padding: 0.35rem 0.6rem;
      }
    }
  }
</style>
