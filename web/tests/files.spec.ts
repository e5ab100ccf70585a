// Browsing, checking and downloading.
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

import { unzipSync, zipSync } from 'fflate';

import {
  baseoa,
  button,
  choose,
  corpus,
  download,
  drop,
  expect,
  inCheckout,
  made,
  sameBytes,
  show,
  test,
  urtext,
} from './support.ts';

const archives = (): string[] => readdirSync(baseoa).map((name) => `${baseoa}/${name}`);

test('dropped archives are browsed, with the one that wins for each name', async ({ page }) => {
  await drop(page, archives());
  await button(page, 'All').click();
  const names = page.getByRole('list', { name: 'Names' });
  await names.getByText('maps/', { exact: true }).click();
  await expect(names.getByRole('link', { name: 'aggressor.bsp' })).toContainText('pak6-patch088.pk3');

  await page.keyboard.press('/');
  await page.keyboard.type('AGGRESSOR bsp');
  await names.getByRole('link', { name: 'maps/aggressor.bsp' }).press('Enter');
  await expect(page.getByRole('list', { name: 'Where it comes from' }).getByRole('listitem')).toHaveText([
    /wins .*pak6-patch088.pk3/,
    /hidden .*pak1-maps.pk3/,
  ]);
});

test('a drop that comes before the first frame is taken', async ({ page }) => {
  await page.addInitScript(() => {
    addEventListener('DOMContentLoaded', () => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['early'], 'notes.txt'));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    });
  });
  await page.reload();
  await expect(page.getByRole('heading', { name: 'notes.txt' })).toBeVisible();
});

test('of an install the largest game folder is used, and a mod can be ticked', async ({ page }) => {
  const files = {
    'Doom/readme.txt': Buffer.alloc(9000),
    'Doom/base/maps/game/a.proc': Buffer.from('mapProcFile003\n'.padEnd(5000)),
    'Doom/mod/pak000.pk4': zipSync({ 'a.txt': Buffer.from('text') }),
  };
  await choose(page, [made('install.zip', zipSync(files))]);
  await expect(page.getByText('id Tech 4 · 1 file')).toBeVisible();
  await expect(page.getByRole('checkbox', { name: 'Doom/base' })).toBeChecked();
  await page.getByRole('checkbox', { name: 'Doom/mod' }).check();
  await show(page, 'a.txt');
});

test('a texture shows and a sound plays', async ({ page }) => {
  await choose(page, baseoa);
  const texture = 'gfx/2d/bigchars.tga';
  await show(page, texture);
  await expect(page.getByText('256 × 256')).toBeVisible();
  const native = test.info().outputPath('native.png');
  urtext('export', '--game', baseoa, texture, '-o', native);
  expect(urtext('compare', await download(page, 'PNG'), native)).toMatch(/differing +0/);

  await show(page, 'sound/items/quaddamage.wav');
  await page.locator('audio').press('Space');
  await expect
    .poll(() => page.locator('audio').evaluate((audio: HTMLAudioElement) => audio.currentTime))
    .toBeGreaterThan(0);
});

test("a level's glTF and its pack are the command's", async ({ page }) => {
  await choose(page, baseoa);
  await show(page, 'maps/oa_ctf2.bsp');
  await button(page, 'Pause').click();
  const native = test.info().outputPath('native');
  urtext('export', '--game', baseoa, 'oa_ctf2', '-o', `${native}.glb`);
  urtext('check', '--game', baseoa, 'oa_ctf2', '--pack', `${native}.pk3`);
  const facts = (path: string): unknown[] => {
    const glb = readFileSync(path);
    const { accessors, materials, nodes } = JSON.parse(glb.toString('utf8', 20, 20 + glb.readUInt32LE(12))) as Record<
      string,
      unknown
    >;
    return [accessors, materials, nodes];
  };
  expect(facts(await download(page, 'glTF'))).toEqual(facts(`${native}.glb`));
  const [packed, wanted] = [await download(page, 'Packed level'), `${native}.pk3`].map((path) =>
    Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, bytes.length]),
  );
  expect(packed).toEqual(wanted);
});

test('an XNB is unpacked, and packed again from the download', async ({ page }) => {
  const original = corpus('xna/reach/font.xnb');
  await choose(page, [original]);
  await expect(page.getByRole('img', { name: 'The image' })).toBeVisible();
  const unpacked = await download(page, 'Unpacked');
  expect(basename(unpacked)).toBe('font.zip');
  await choose(page, [unpacked]);
  await expect(page.getByText('4 files')).toBeVisible();
  await show(page, 'font.json');
  expect(sameBytes(await download(page, 'Packed as XNB'), original)).toBe(true);
});

test('findings are grouped and filtered, and lead to their line', async ({ page }) => {
  await choose(page, inCheckout('tests/data/cases/check/q3-bad-blendfunc'));
  await page.getByRole('link', { name: 'Check' }).click();
  await button(page, 'By file').click();
  await page.getByLabel('Filter findings').fill('no such words');
  await expect(page.getByText('No finding matches.')).toBeVisible();
  await page.getByLabel('Filter findings').fill('second factor');
  await page
    .getByRole('link', { name: /\.shader:\d+/ })
    .first()
    .click();
  await expect(page.getByRole('list', { name: 'Lines' }).locator('[aria-current]')).toContainText(/blendfunc/i);
});

test(
  "a check can be cancelled, and all of OpenArena's findings are the command's",
  { tag: '@full' },
  async ({ page }) => {
    await choose(page, baseoa);
    await page.getByRole('link', { name: 'Check' }).click();
    await expect(page.getByRole('progressbar', { name: 'Checking' })).toHaveAttribute('value', /\d/);
    await button(page, 'Cancel').click();
    await button(page, 'Try again').click();
    const findings = await download(page, 'Download');
    expect(urtext('check', '--game', baseoa, '--baseline', findings, '--json')).toBe('');
  },
);

test('names and messages from files stay text', async ({ page }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const files = { [`scripts/${markup}.shader`]: Buffer.from(`"${markup}"\n{\n`) };
  await choose(page, [made(`${markup}.pk3`, zipSync(files))]);
  await page.getByRole('link', { name: 'Check' }).click();
  await page
    .getByRole('link', { name: `${markup}.shader` })
    .first()
    .click();
  await expect(page.getByRole('list', { name: 'Lines' })).toContainText(markup);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
});
