// page.ts FOLDER prints the page's size, and the memory of all Chromium's processes as it opens that game's maps.
import { readFileSync } from 'node:fs';

import { chromium } from '@playwright/test';
import { preview } from 'vite';

import { launchOptions } from '../../web/tests/chromium.ts';
import { choose, drawn, gzippedCodeSize, inCheckout } from '../../web/tests/support.ts';

console.log(`The page's code and WebAssembly are ${(gzippedCodeSize() / 1e6).toFixed(2)} MB gzipped.`);

const server = await preview({ root: inCheckout('web'), logLevel: 'silent' });
const browser = await chromium.launch(launchOptions);
const session = await browser.newBrowserCDPSession();

/** Pages that processes share count once. */
async function mebibytes(): Promise<number> {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const own = (id: number): number =>
    Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))?.[1]);
  return processInfo.reduce((sum, { id }) => sum + own(id) / 1024, 0);
}

const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(server.resolvedUrls?.local[0] ?? '');
const idle = await mebibytes();
let peak = idle;
const watch = setInterval(() => {
  // A process may end between the two steps.
  void mebibytes().then(
    (now) => (peak = Math.max(peak, now)),
    () => 0,
  );
}, 100);

await choose(page, process.argv[2] ?? '');
const links = page.getByRole('list', { name: 'Names' }).getByRole('link');
await links.first().waitFor();
const maps = (await links.allInnerTexts()).map((text, index) => ({
  index,
  size: Number(/([\d.]+) MB/.exec(text)?.[1] ?? 0),
}));
for (const { index } of maps.sort((a, b) => b.size - a.size).slice(0, 10)) {
  await links.nth(index).click();
  await page.getByRole('heading', { name: await links.nth(index).locator('.name').innerText() }).waitFor();
  await drawn(page);
}
clearInterval(watch);
console.log(
  `With the game's ten largest maps opened in turn, Chromium peaks at ${peak.toFixed(0)} MiB, from ${idle.toFixed(0)}.`,
);
await browser.close();
await server.close();
