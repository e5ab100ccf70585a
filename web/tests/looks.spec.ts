// Every screen, wide and narrow. The screenshots are left in build/web/screens.
import { baseoa, button, charted, choose, corpus, drawn, expect, inCheckout, show, test } from './support.ts';

const devices = {
  wide: { colorScheme: 'light', viewport: { width: 1280, height: 800 } },
  narrow: { colorScheme: 'dark', viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
} as const;

for (const [device, options] of Object.entries(devices)) {
  test.describe(device, { tag: '@full' }, () => {
    test.use(options);

    test('no screen is wider than the window', async ({ page }) => {
      const look = async (screen: string): Promise<void> => {
        await page.screenshot({ path: inCheckout(`build/web/screens/${device}-${screen}.png`) });
        const overflowing = await page.evaluate(() =>
          [...document.querySelectorAll('html, main, section')]
            .filter((part) => part.scrollWidth > part.clientWidth)
            .map((part) => part.className),
        );
        expect.soft(overflowing, screen).toEqual([]);
      };
      await look('home');
      await button(page, 'Walk in the sample level').click();
      await drawn(page);
      await look('sample');

      await page.goto('/#/factorio');
      await charted(page);
      await look('factorio');
      await button(page, 'Seed search').click();
      await button(page, 'Search').click();
      await page.getByRole('table').scrollIntoViewIfNeeded();
      await look('search');

      await page.goto('/');
      await choose(page, baseoa);
      await expect(page.getByRole('list', { name: 'Names' })).toBeVisible();
      await look('list');
      for (const [screen, name] of Object.entries({
        level: 'maps/oa_dm1.bsp',
        model: 'sarge/default',
        image: 'gfx/2d/bigchars.tga',
        sound: 'sound/items/quaddamage.wav',
        text: 'scripts/sfx.shader',
      })) {
        await show(page, name);
        await expect(page.getByRole('region', { name: 'Downloads' })).toBeVisible();
        if (screen === 'level' || screen === 'model') await drawn(page);
        await look(screen);
      }

      await page.goto('/');
      await choose(page, corpus('idtech4/drap'));
      await page.getByRole('link', { name: 'Check' }).click();
      await page.locator('.group summary').first().click();
      await look('check');
    });
  });
}

test('the choice of dark or light is kept', async ({ page }) => {
  await button(page, 'Switch between dark and light').click();
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});
