// The npm package in a page of its own, with no bundler.
import { readFileSync } from 'node:fs';

import { baseoa, expect, gzippedCodeSize, inCheckout, test } from './support.ts';

test("the manual's example draws a level", async ({ page }) => {
  const [, example = ''] = /(\/\/ show\.js[^`]*)```/.exec(readFileSync(inCheckout('docs/javascript.md'), 'utf8')) ?? [];
  const imports = { urtext: '/own/dist/index.js', 'urtext/browser': '/own/dist/browser.js' };
  const html = `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>
    <input type="file" multiple><canvas></canvas>`;
  await page.route('/own/', (route) => route.fulfill({ contentType: 'text/html', body: html }));
  await page.route('/own/show.js', (route) => route.fulfill({ contentType: 'text/javascript', body: example }));
  await page.route('/own/dist/**', (route) =>
    route.fulfill({
      path: inCheckout(
        route
          .request()
          .url()
          .replace(/.*\/own/, 'bindings/javascript'),
      ),
    }),
  );
  await page.goto('/own/');
  await page.locator('input').setInputFiles(`${baseoa}/pak1-maps.pk3`);
  const [eye, picture, blank] = await page.evaluate<[number[], string, string]>(`(async () => {
    const { show } = await import('/own/show.js');
    const [canvas, { files }] = ['canvas', 'input'].map((name) => document.querySelector(name));
    return [await show([...files], 'oa_dm1', canvas), canvas.toDataURL(), canvas.cloneNode().toDataURL()];
  })()`);
  // The player starts at x = 280, faces west, and runs 32 units in a tenth of a second.
  expect(eye[0]).toBeCloseTo(248, 0);
  expect(picture.length).toBeGreaterThan(4 * blank.length);
});

test('the code and the WebAssembly are under 3 MB gzipped', () => {
  expect(gzippedCodeSize()).toBeLessThan(3e6);
});
