import { readFileSync } from 'node:fs';

import type { Page } from '@playwright/test';
import { Game } from 'urtext';

import { button, charted, corpus, expect, test, urtext } from './support.ts';

async function copied(page: Page, label: string): Promise<string> {
  await button(page, label).click();
  await expect(button(page, 'Copied').first()).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("the map's squares are the command's preview", async ({ page }) => {
  await page.goto('/#/factorio?seed=777&x=128&y=128');
  for (const layer of ['Cliffs', 'Resources', 'Trees', 'Rocks', 'Enemies'])
    await page.getByLabel(layer, { exact: true }).uncheck();
  await charted(page);
  // The square in the middle is drawn first.
  const shown = await page
    .locator('.leaflet-tile')
    .first()
    .evaluate((canvas: HTMLCanvasElement) =>
      [...(canvas.getContext('2d')?.getImageData(0, 0, 256, 256).data ?? [])].join(),
    );
  const native = test.info().outputPath('native.png');
  urtext('factorio', 'preview', '--seed=777', '--center=128,128', '--size=256', '--layers=terrain', '-o', native);
  const { image } = (await Game.mount([{ name: 'a.png', bytes: readFileSync(native) }])).texture('a.png');
  expect(shown === image.pixels.join()).toBe(true);
});

test('the map pans and zooms, and tells what lies under the pointer', async ({ page }) => {
  await page.getByRole('link', { name: 'See a map' }).click();
  await charted(page);
  const map = page.getByRole('application');
  await map.press('ArrowRight');
  await expect(page).toHaveURL(/x=8[01]/);
  await button(page, 'Zoom in').click();
  await expect(page).toHaveURL(/zoom=1/);

  const [line = ''] = urtext(
    'factorio',
    'entities',
    '--seed=123456',
    '--area=-99,-99,99,99',
    '--kinds=resource',
    '--json',
  ).split('\n');
  const { x, y, name, amount } = JSON.parse(line) as { x: number; y: number; name: string; amount: number };
  await page.goto(`/#/factorio?x=${Math.floor(x)}&y=${Math.floor(y)}&zoom=4`);
  const { width = 0, height = 0 } = (await map.boundingBox()) ?? {};
  await map.hover({ position: { x: width / 2 + 8, y: height / 2 + 8 } });
  await expect(page.getByLabel('Under the pointer')).toContainText(`${name} ${amount.toLocaleString('en')}`);
});

test('a string sets the sliders, a slider changes the string, and a link shares the map', async ({ page }) => {
  await page.goto('/#/factorio');
  const exchange = readFileSync(corpus('factorio/exchange/preset-rail-world.txt'), 'utf8');
  await expect(page.getByLabel('Map exchange string')).toHaveValue(/^>>>/);
  await page.getByLabel('Map exchange string').fill(exchange.replace(/.{55}/g, '$&\n'));
  const slider = page.getByLabel('Iron ore size');
  await expect(slider).toHaveAttribute('aria-valuetext', '300%');
  expect(await copied(page, 'Copy string')).toBe(exchange.trim());

  await slider.press('ArrowRight');
  await expect(page.getByLabel('Map exchange string')).not.toHaveValue(exchange.trim());
  await page.getByLabel('Seed', { exact: true }).fill('42');
  await page.keyboard.press('Enter');
  await button(page, 'Vulcanus').click();
  await expect(page.getByLabel('Calcite size')).toBeVisible();
  const changed = await page.getByLabel('Map exchange string').inputValue();
  expect(JSON.parse(urtext('factorio', 'decode', changed))).toMatchObject({
    map_gen_settings: { seed: 42, autoplace_controls: { 'iron-ore': { size: 4 } } },
  });

  const link = await copied(page, 'Copy link');
  await page.goto('about:blank');
  await page.goto(link);
  await expect(page.getByLabel('Map exchange string')).toHaveValue(changed);
  await expect(button(page, 'Vulcanus')).toHaveAttribute('aria-pressed', 'true');
  await charted(page);
});

test("a search finds the command's seeds, shows its progress and can be cancelled", async ({ page }) => {
  await page.goto('/#/factorio');
  await button(page, 'Seed search').click();
  const condition = 'amount(iron-ore) > 1M within 200';
  await page.getByLabel('Conditions').fill(condition);
  await page.getByLabel('To seed').fill('1040');
  await button(page, 'Search').click();
  await expect(page.getByText('The search is done')).toBeVisible();
  const hits = urtext('factorio', 'search', '--seeds=1000..1040', '--where', condition, '--json').trim().split('\n');
  const seeds = hits.map((hit) => String((JSON.parse(hit) as { seed: number }).seed));
  const links = page.getByRole('table', { name: 'Seeds found' }).getByRole('link');
  await expect(links).toHaveText(seeds);
  await links.first().click();
  await expect(page.getByLabel('Seed', { exact: true })).toHaveValue(seeds[0] ?? '');

  await page.getByLabel('Conditions').fill('water > 99% within 100');
  await page.getByLabel('To seed').fill('4000000000');
  await button(page, 'Search').click();
  await expect(page.getByText(/[1-9][\d,]* seeds tried/)).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(page.getByText('Cancelled.')).toBeVisible();
});

test('a wrong string, seed or condition gets a message', async ({ page }) => {
  for (const [query, message] of [
    ['string=>>>AAAA<<<', /a part of the string is missing/],
    ['seed=many', /seed/],
    ['planet=mars', /mars/],
  ] as const) {
    await page.goto(`/#/factorio?${query}`);
    await expect(page.getByRole('alert')).toContainText(message);
  }
  await page.getByRole('link', { name: 'Reset all' }).click();
  await button(page, 'Seed search').click();
  await page.getByLabel('Conditions').fill('amount(gold) > 0');
  await button(page, 'Search').click();
  await expect(page.getByRole('alert')).toContainText('gold');
  await charted(page);
});
