import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import { mount } from 'svelte';
import App from './App.svelte';
import { isolate } from './container/isolation.ts';
import './offline/installer.svelte.ts';
import { site } from './offline/site.ts';
import SiteNotices from './offline/SiteNotices.svelte';
import './theme.css';

void isolate().then(() => {
  mount(App, { target: document.body });
  mount(SiteNotices, { target: document.body });
  site.start();
});
