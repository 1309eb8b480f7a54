import AxeBuilder from '@axe-core/playwright';
import { expect, type BrowserContext, type Page } from '@playwright/test';

export const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
/** A row of the device check. */
export const stage = (page: Page, name: string) => page.getByRole('listitem', { name, exact: true });
export const rankedFiles = (page: Page) =>
  page.getByRole('list', { name: 'Ranked files' }).getByRole('listitem');

/** By the header, through its menu where the screen is in that. */
export async function goTo(page: Page, screen: string) {
  const header = page.getByRole('navigation', { name: 'Screens' });
  if (!['Try', 'Explore', 'Build', 'Compare', 'Present'].includes(screen))
    await header.getByRole('button', { name: 'More' }).click();
  await header.getByRole('link', { name: screen, exact: true }).click();
}

export async function chooseExplorer(page: Page, name: string) {
  await button(page, 'All explorers').click();
  await page
    .getByRole('dialog')
    .getByRole('button')
    .filter({ has: page.locator('strong', { hasText: name }) })
    .first()
    .click();
}

/** As if Play had been switched from the map before. */
export async function preferShell(target: Page | BrowserContext) {
  await target.addInitScript(
    () => location.origin !== 'null' && localStorage.setItem('dowser.playWith', '"shell"'),
  );
}

export async function runToScore(page: Page) {
  await button(page, 'Run').click();
  await expect(panel(page, 'Score')).toBeVisible();
}

export async function accessibilityFaults(page: Page) {
  // Describing every element that passes, and doing so in a second page, would take most of the time.
  const axe = new AxeBuilder({ page }).options({ resultTypes: ['violations'] }).setLegacyMode();
  const { violations } = await axe.analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
