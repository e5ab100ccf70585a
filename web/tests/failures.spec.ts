// After each of these the page gives a plain message, and goes on working.
import { truncateSync, writeFileSync } from 'node:fs';

import type { Page } from '@playwright/test';

import { launchOptions } from './chromium.ts';
import { button, choose, download, expect, inCheckout, made, show, test } from './support.ts';

async function expectStillWorking(page: Page): Promise<void> {
  await choose(page, [inCheckout('tests/data/stored/0.2/all.png')]);
  await expect(page.getByRole('img', { name: 'The image' })).toBeVisible();
}

test('a broken archive, map or zip file', async ({ page }) => {
  await choose(page, [made('broken.zip', 'no archive')]);
  await expect(page.getByRole('alert')).toContainText('broken.zip');
  await choose(page, [made('broken.pk3', 'no archive'), made('cut.bsp', 'IBSP.\0\0\0')]);
  await expect(page.getByRole('region', { name: 'Open folders' }).locator('.warnings')).toContainText('broken.pk3');
  await show(page, 'cut.bsp');
  await expect(page.getByRole('alert')).toContainText('cut.bsp');
  await expectStillWorking(page);
});

test('a huge file', async ({ page }) => {
  const huge = ['huge.pk3', 'huge.tga'].map((name) => test.info().outputPath(name));
  for (const path of huge) {
    writeFileSync(path, '');
    truncateSync(path, 5 * 2 ** 30);
  }
  await choose(page, huge);
  await expect(page.getByRole('region', { name: 'Open folders' }).locator('.warnings')).toContainText('huge.pk3');
  await show(page, 'huge.tga');
  await expect(page.getByRole('alert')).toContainText(/huge.tga.*5368709120/);
  await expectStillWorking(page);
  for (const path of huge) truncateSync(path);
});

const withoutWebGl = test.extend({
  launchOptions: { ...launchOptions, args: [...launchOptions.args, '--disable-gpu', '--disable-software-rasterizer'] },
});

withoutWebGl('no WebGL 2', async ({ page }) => {
  await button(page, 'Walk in the sample level').click();
  await expect(page.getByRole('alert')).toContainText('no WebGL 2');
  expect(await download(page, 'glTF')).toMatch(/hall\.glb$/);
  await expectStillWorking(page);
});
