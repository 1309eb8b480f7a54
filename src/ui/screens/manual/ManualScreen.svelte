<script lang="ts">
  import { hrefOf } from '../../../app/route.ts';
  import { messageOf } from '../../../text/errors.ts';
  import Icon from '../../components/Icon.svelte';
  import { getApp } from '../../shell/app-state.svelte.ts';
  import { CONTENTS, renderPage } from './pages.ts';

  const { router } = getApp();
  const page = $derived(router.view.page ?? CONTENTS);
  const section = $derived(router.view.section);

  function show(article: HTMLElement, html: string) {
    article.innerHTML = html;
    const heading = section === undefined ? null : document.getElementById(section);
    if (heading) heading.scrollIntoView();
    else article.closest('main')?.scrollTo(0, 0);
  }
</script>

<div class="manual">
  {#if page !== CONTENTS}
    <a class="button quiet small" href={hrefOf('manual', {})}><Icon name="left" />All pages</a>
  {/if}
  {#await renderPage(page)}
    <progress aria-label="Opening the page"></progress>
  {:then html}
    <article {@attach (article) => show(article, html)}></article>
  {:catch error}
    <p class="notice danger" role="alert">{messageOf(error)}</p>
  {/await}
</div>

<style>
  .manual {
    max-width: 52rem;
    margin-inline: auto;
    padding: 1rem clamp(1rem, 4vw, 2rem) 4rem;
  }

  .button {
    margin-left: -0.7rem;
  }

  article {
    font-size: 1rem;
    line-height: 1.6;
    overflow-wrap: break-word;

    :global {
      > * {
        margin-block: 0.9rem 0;
        scroll-margin-top: 1rem;
      }

      h2 {
        margin-top: 0.4rem;
        font-size: 2rem;
        letter-spacing: -0.025em;
        line-height: 1.2;
      }

      h3,
      h4 {
        margin-top: 2rem;
        font-weight: 650;
        letter-spacing: -0.015em;
      }

      h3 {
        font-size: 1.35rem;
      }

      img {
        max-width: 100%;
        height: auto;
        border: 1px solid var(--line);
        border-radius: var(--radius);
      }

      :not(pre) > code {
        padding: 0.05rem 0.25rem;
        border-radius: 0.25rem;
        background: var(--sunken);
      }

      pre {
        padding: 0.75rem 0.9rem;
        border: 1px solid var(--line);
        border-radius: var(--radius);
        background: var(--surface);
        overflow-x: auto;
      }

      table {
        display: block;
        border-collapse: collapse;
        font-size: var(--text-body);
        line-height: 1.45;
        overflow-x: auto;
      }

      th,
      td {
        padding: 0.4rem 1rem 0.4rem 0;
        border-bottom: 1px solid var(--line-strong);
        vertical-align: top;
      }

      th:not([align]) {
        text-align: start;
      }
    }
  }
</style>
