import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { test as base, expect, type Locator, type Page } from '@playwright/test';

export { expect };

const { URTEXT_CORPUS, URTEXT_PACKAGES = '', URTEXT_REQUIRE_CORPUS } = process.env;

export const inCheckout = (path: string): string => join(import.meta.dirname, '../..', path);
export const baseoa = join(URTEXT_PACKAGES, 'usr/share/games/openarena/baseoa');

export function corpus(path: string): string {
  const folder = URTEXT_CORPUS ?? inCheckout('../shared/data');
  test.skip(!URTEXT_REQUIRE_CORPUS && !existsSync(folder), 'there is no corpus');
  return join(folder, path);
}

export function gzippedCodeSize(): number {
  const assets = inCheckout('build/web/page/assets');
  return readdirSync(assets).reduce((sum, name) => sum + gzipSync(readFileSync(join(assets, name))).length, 0);
}

/** What the native command prints. */
export const urtext = (...words: string[]): string =>
  execFileSync(inCheckout('build/urtext'), words, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });

/** Each test also fails on an error in a console, and on any request but a GET from the page's own origin. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const complaints: string[] = [];
    context.on('console', (message) => {
      if (message.type() === 'error' || /WebGL: |GL_INVALID/.test(message.text())) complaints.push(message.text());
    });
    context.on('weberror', (thrown) => complaints.push(String(thrown.error())));
    context.on('request', (request) => {
      if (new URL(request.url()).origin !== baseURL || request.method() !== 'GET') complaints.push(request.url());
    });
    await page.goto('/');
    await use(page);
    expect(complaints).toEqual([]);
  },
});

export const button = (place: Page | Locator, name: string | RegExp): Locator =>
  place.getByRole('button', { name, exact: true });

export interface MadeFile {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export const made = (name: string, content: string | Uint8Array): MadeFile => ({
  name,
  mimeType: '',
  buffer: Buffer.from(content),
});

/** A path alone is a folder. */
export async function choose(page: Page, what: string | string[] | MadeFile[]): Promise<void> {
  const chooser = page.waitForEvent('filechooser');
  await button(page, typeof what === 'string' ? /(Choose|Add) a folder/ : /(Choose|Add) files/).click();
  await (await chooser).setFiles(what);
}

/** As from a file manager. */
export async function drop(page: Page, files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 200,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

export async function show(page: Page, name: string): Promise<void> {
  const back = page.getByRole('link', { name: 'All files' });
  if (await back.isVisible()) await back.click();
  await button(page.getByRole('group', { name: 'Kind of file' }), 'All').click();
  await page.getByLabel('Search names').fill(name);
  await page.getByRole('list', { name: 'Names' }).getByText(name, { exact: true }).click();
  await expect(page.getByRole('heading', { name })).toBeVisible();
}

/** Gives the saved file's path, whose last part is the name that the page gave it. */
export async function download(page: Page, label: string): Promise<string> {
  const waiting = page.waitForEvent('download');
  await button(page, label).click();
  const file = await waiting;
  const path = join(test.info().outputPath(String(++downloads)), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}
let downloads = 0;

export const sameBytes = (one: string, other: string): boolean => readFileSync(one).equals(readFileSync(other));

/** The eye's x, y and z, and the time. */
export async function camera(page: Page): Promise<number[]> {
  return (await page.getByLabel('Camera').innerText()).match(/-?[\d.]+/g)?.map(Number) ?? [];
}

/** Waits for a view's first frames. */
export async function drawn(page: Page): Promise<void> {
  await expect.poll(async () => (await camera(page))[3], { timeout: 90_000 }).toBeGreaterThan(0.1);
}

export async function charted(page: Page): Promise<void> {
  await expect(page.locator('.leaflet-tile-loaded').first()).toBeAttached();
  await expect(page.locator('.chart')).toHaveAttribute('aria-busy', 'false');
}
