// The npm package in a page of its own, with no bundler.
import { readFileSync } from 'node:fs';

import type { Page } from '@playwright/test';

import { baseoa, expect, gzippedCodeSize, inCheckout, test } from './support.ts';

/** Runs the manual's example, and gives the eye, and how many times as large as a blank one the picture's file is. */
async function runExample(page: Page, file: string, target: string): Promise<{ eye: number[]; detail: number }> {
  const [, example = ''] = /(\/\/ show\.js[^`]*)```/.exec(readFileSync(inCheckout('docs/javascript.md'), 'utf8')) ?? [];
  const imports = { urtext: '/own/dist/index.js', 'urtext/browser': '/own/dist/browser.js' };
  const html = `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>
    <input type="file"><canvas></canvas>`;
  await page.route('/own/', (route) => route.fulfill({ contentType: 'text/html', body: html }));
  await page.route('/own/show.js', (route) => route.fulfill({ contentType: 'text/javascript', body: example }));
  await page.route('/own/dist/**', (route) =>
    route.fulfill({ path: inCheckout(new URL(route.request().url()).pathname.replace('/own', 'bindings/javascript')) }),
  );
  await page.goto('/own/');
  await page.locator('input').setInputFiles(file);
  return page.evaluate(`(async () => {
    const { show } = await import('/own/show.js');
    const [canvas, { files }] = ['canvas', 'input'].map((name) => document.querySelector(name));
    const eye = await show([...files], ${JSON.stringify(target)}, canvas);
    return { eye, detail: canvas.toDataURL().length / canvas.cloneNode().toDataURL().length };
  })()`);
}

test("the manual's example draws a level", async ({ page }) => {
  const { eye, detail } = await runExample(page, `${baseoa}/pak1-maps.pk3`, 'oa_dm1');
  // The player starts at x = 280, faces west, and runs 32 units in a tenth of a second.
  expect(eye[0]).toBeCloseTo(248, 0);
  expect(detail).toBeGreaterThan(4);
});

test('a shader without constants is drawn', async ({ page }) => {
  const name = 'empty_preshader.control.xnb';
  await expect(runExample(page, inCheckout(`tests/data/cases/xna/${name}`), name)).resolves.toBeDefined();
});

test('the code and the WebAssembly are under 3 MB gzipped', () => {
  expect(gzippedCodeSize()).toBeLessThan(3e6);
});
