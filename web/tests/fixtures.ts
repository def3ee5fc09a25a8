// What every test stands on. `page.goto('./#/games')` opens the built app, which is served from a
// folder on a free port. A test fails on any uncaught error or breach of the security policy.

import { fileURLToPath } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { preview } from 'vite';

export { expect };

export const APP = fileURLToPath(new URL('../../target/web', import.meta.url));

const TOUCH = { hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
/** For `test.use`. The default is a desktop of 1440x900. */
export const PHONE = { ...TOUCH, viewport: { width: 390, height: 780 } };
export const SMALL_PHONE = { ...TOUCH, viewport: { width: 360, height: 640 } };
export const PHONE_ON_ITS_SIDE = { ...TOUCH, viewport: { width: 780, height: 390 } };
export const THEMES = ['light', 'dark', 'colour-safe'];

export async function serve(outDir: string) {
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    base: '/some/folder/',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** A fixture that serves a folder for as long as its worker lives. */
export function served(folder: string) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  const fixture = async ({}, use) => {
    const { url, close } = await serve(folder);
    await use(url);
    await close();
  };
  return [fixture, { scope: 'worker' }];
}

export const test = base.extend<{ errors: string[] }, { appUrl: string }>({
  appUrl: served(APP),
  baseURL: ({ appUrl }, use) => use(appUrl),
  /** A test that expects an error takes it out of this list. */
  errors: [
    async ({ context }, use) => {
      const errors = [];
      context.on('weberror', (event) => errors.push(event.error().message));
      context.on('console', (message) => {
        if (message.text().includes('Content Security Policy')) errors.push(message.text());
      });
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export async function setTheme(page: Page, theme: string) {
  await page.evaluate((name) => document.documentElement.setAttribute('data-theme', name), theme);
}

export async function nextFrame(page: Page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

/** Holds the screen to axe. Only colours differ between themes, so the others get that rule alone. */
export async function expectAccessible(page: Page) {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  for (const theme of THEMES) {
    await setTheme(page, theme);
    const axe = new AxeBuilder({ page }).setLegacyMode();
    if (theme !== THEMES[0]) axe.withRules('color-contrast');
    const { violations } = await axe.analyze();
    const found = violations.map(({ id, nodes }) => `${theme}: ${id} at ${nodes[0].target}`);
    expect(found).toEqual([]);
  }
}
