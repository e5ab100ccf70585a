// Levels and models, drawn and walked in.
import { readFileSync } from 'node:fs';

import type { Page } from '@playwright/test';
import { Contents, Game } from 'urtext';
import { fromDisk } from 'urtext/node';

import {
  baseoa,
  button,
  camera,
  choose,
  corpus,
  download,
  drawn,
  drop,
  expect,
  sameBytes,
  show,
  test,
  urtext,
} from './support.ts';

/** The picture from the start, at the time 0. */
async function firstPicture(page: Page): Promise<string> {
  await button(page, 'Pause').click();
  await button(page, 'Restart').click();
  await expect.poll(async () => (await camera(page))[3]).toBe(0);
  return download(page, 'Save picture');
}

/** A model's background does not count. */
function expectAsRendered(picture: string, ...words: string[]): void {
  const png = readFileSync(picture);
  const native = `${picture}.native.png`;
  urtext('render', ...words, '--size', `${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, '-o', native);
  const uncounted = words.filter((word) => word.startsWith('--background'));
  const compared = JSON.parse(
    urtext('compare', picture, native, ...uncounted, '--tolerance=8', '--allow=100%', '--json'),
  ) as { pixels: number; beyond_tolerance: number };
  const share = 100 - (100 * compared.beyond_tolerance) / compared.pixels;
  console.log(`${words.at(-1) ?? ''}: ${share.toFixed(2)}% of the pixels are within 8 levels`);
  expect(share).toBeGreaterThan(98);
}

/** Holds a key until the eye has moved and then come to rest, and gives where. */
async function walkToRest(page: Page, key: string): Promise<number[]> {
  const start = (await camera(page)).slice(0, 3).join();
  let since = await camera(page);
  await page.getByRole('application').focus();
  await page.keyboard.down(key);
  await expect(async () => {
    const now = await camera(page);
    if (now.slice(0, 3).join() !== since.slice(0, 3).join()) since = now;
    expect(since.slice(0, 3).join()).not.toBe(start);
    expect((now[3] ?? 0) - (since[3] ?? 0)).toBeGreaterThan(0.5);
  }).toPass({ intervals: [100] });
  await page.keyboard.up(key);
  return since.slice(0, 3);
}

test('a map of OpenArena looks as in urtext render, and a walk ends at its wall', async ({ page }) => {
  await drop(page, [baseoa]);
  await show(page, 'maps/oa_dm1.bsp');
  await drawn(page);
  const picture = await firstPicture(page);
  expectAsRendered(picture, '--game', baseoa, 'oa_dm1');

  await button(page, 'Collision').click();
  await expect(button(page, 'Collision')).toHaveAttribute('aria-pressed', 'true');
  expectAsRendered(await download(page, 'Save picture'), '--game', baseoa, '--collision', 'oa_dm1');

  await button(page, 'Play').click();
  await button(page, 'Walk').click();
  const [wall = 0] = await walkToRest(page, 's');
  const world = (await Game.mount([fromDisk(baseoa)])).collision('oa_dm1');
  const player = { mins: [-15, -15, -24], maxs: [15, 15, 32], mask: Contents.playerMask };
  expect(wall).toBe(
    Math.round(world.trace({ starts: [280, 1416, -119], ends: [9999, 1416, -119], ...player }).end[0] ?? 0),
  );

  await button(page, 'Fly').click();
  await page.keyboard.down('s');
  await expect.poll(async () => (await camera(page))[0]).toBeGreaterThan(wall + 50);
});

test('more maps look as in urtext render', { tag: '@full' }, async ({ page }) => {
  await choose(page, baseoa);
  for (const map of ['am_thornish', 'oa_ctf2', 'oa_dm5', 'delta', 'islandctf', 'ctf_inyard', 'oa_thor']) {
    await show(page, `maps/${map}.bsp`);
    await drawn(page);
    expectAsRendered(await firstPicture(page), '--game', baseoa, map);
  }
});

test('a Doom 3 level looks as in urtext render, and can be walked in', async ({ page }) => {
  const game = corpus('idtech4/drap');
  await choose(page, game);
  await show(page, 'maps/dm1.map');
  await drawn(page);
  expectAsRendered(await firstPicture(page), '--game', game, 'dm1');
  await button(page, 'Play').click();
  await expect(button(page, 'Walk')).toHaveAttribute('aria-pressed', 'true');
  await walkToRest(page, 's');
});

test('the sample level needs no files, and lacks only what a map compiler makes', async ({ page }) => {
  await button(page, 'Walk in the sample level').click();
  await drawn(page);
  await expect(page.getByRole('application')).toBeFocused();
  // The wall is at -704, and a player's box reaches 16 from the eye.
  expect((await walkToRest(page, 's'))[0]).toBe(-688);
  await page.getByRole('link', { name: 'Check' }).click();
  await expect(page.locator('.group summary')).toHaveText(['warning Not compiled 2']);
});

test('a player turns, and plays its animations', async ({ page }) => {
  await choose(page, baseoa);
  await show(page, 'sarge/default');
  await drawn(page);
  const standing = await firstPicture(page);
  await page.getByLabel('Animation').selectOption('BOTH_DEAD1');
  const lying = await download(page, 'Save picture');
  expect(sameBytes(standing, lying)).toBe(false);
  expectAsRendered(lying, '--game', baseoa, '--background=201,209,218', '--animation=BOTH_DEAD1', 'sarge/default');

  const before = await camera(page);
  await page.getByRole('application').dragTo(page.getByRole('application'), { targetPosition: { x: 50, y: 50 } });
  await expect.poll(() => camera(page)).not.toEqual(before);
});

test('an MD5 and an XNA model look as in urtext render', async ({ page }) => {
  for (const [folder, model] of [
    ['idtech4/starterkit', 'models/player/player.md5mesh'],
    ['xna/reach', 'dude.xnb'],
  ] as const) {
    await page.goto('/');
    await choose(page, corpus(folder));
    await show(page, model);
    await drawn(page);
    if (await page.getByLabel('Animation').isVisible()) await page.getByLabel('Animation').selectOption('At rest');
    expectAsRendered(await firstPicture(page), '--game', corpus(folder), '--background=201,209,218', model);
  }
});

test('a demo plays', { tag: '@full' }, async ({ page }) => {
  await choose(page, baseoa);
  await show(page, 'demos/demo088-test1.dm_71');
  await drawn(page);
  const before = await camera(page);
  await page.getByLabel('Time').fill('30');
  await expect.poll(async () => (await camera(page))[3]).toBeGreaterThanOrEqual(30);
  expect((await camera(page))[0]).not.toBe(before[0]);
});
