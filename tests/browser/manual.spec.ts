import { expect, test } from '../support/browser.ts';

test("the header's help opens the screen's page, whose links and pictures work", async ({ page }) => {
  await page.goto('#/play');
  await page.getByRole('link', { name: 'Manual' }).click();
  await expect(page.getByRole('heading', { name: 'Playing it yourself' })).toBeInViewport();
  await page.getByRole('link', { name: 'All pages' }).click();
  await page.getByRole('link', { name: 'Concepts and glossary' }).click();
  await expect(page.getByRole('article').getByRole('img')).toHaveJSProperty('naturalWidth', 760);
  await page.getByRole('link', { name: 'starter set' }).click();
  await page.getByRole('link', { name: 'functions' }).click();
  await expect(page.getByRole('heading', { name: 'Gold functions' })).toBeInViewport();

  await page.goto('#/manual?page=<b>none');
  await expect(page.getByRole('alert')).toHaveText('The manual has no page "<b>none".');
});
