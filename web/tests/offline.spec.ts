import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { APP, expect, serve, test } from './fixtures';
import { dig, expectCell, expectState, expectStored, SMALL } from './player';

test.use({ serviceWorkers: 'allow' });

const isKept = () => navigator.serviceWorker.controller !== null;
const open = (page, name) => page.getByRole('navigation').getByRole('link', { name }).click();

function change(file: string, from: RegExp, to: string) {
  writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
}

test('after one visit, every place works with no server', async ({ page }) => {
  const site = await serve(APP);
  await page.goto(site.url);
  await expect.poll(() => page.evaluate(isKept)).toBe(true);
  const session = await page.context().newCDPSession(page);
  expect((await session.send('Page.getAppManifest')).errors).toEqual([]);
  await site.close();
  await page.goto(`${site.url}?from=a-friend`);
  for (const name of ['Train', 'Games', 'Settings']) {
    await open(page, name);
    await expect(page.getByRole('heading', { level: 1, name })).toBeVisible();
  }
  await page.goto(`${site.url}${SMALL}`);
  await dig(page, 'D2', 'D3', 'D4');
  await page.getByRole('button', { name: 'Review' }).click();
  await expect(page.getByRole('slider')).toBeVisible();
});

test('an update waits for the only tab to leave a finished game', async ({
  page,
  context,
}, info) => {
  const folder = info.outputPath('site');
  cpSync(APP, folder, { recursive: true });
  const site = await serve(folder);
  await page.goto(`${site.url}#/games`);
  await expect.poll(() => page.evaluate(isKept)).toBe(true);
  const second = await context.newPage();
  await second.goto(`${site.url}#/games`);
  await expect(second).toHaveTitle(/^Games/);

  change(join(folder, 'index.html'), /<html/, '<html data-is-new');
  change(join(folder, 'sw.js'), /(url:"index\.html",revision:")/, '$1new');
  const isWaiting = async () =>
    (await (await navigator.serviceWorker.ready).update()).waiting !== null;
  await expect.poll(() => page.evaluate(isWaiting)).toBe(true);
  await open(page, 'Settings');
  await page.waitForTimeout(500);
  await page.reload();
  await expect(page).toHaveTitle(/^Settings/);
  await expect(page.locator('[data-is-new]')).toHaveCount(0);

  await second.goto(`${site.url}${SMALL}`);
  await dig(second, 'D2');
  await expect(second.getByRole('gridcell', { name: 'D2, 1' })).toBeVisible();
  await expectStored(second, 'dig', 'D2');
  // Its clock is stored now, since a write as it closes would conflict with the next move.
  await open(second, 'Games');
  await second.waitForTimeout(1000);
  await second.close();
  await open(page, 'Play');
  await expectCell(page, 'D2, 1');
  await page.waitForTimeout(500);
  await dig(page, 'D3', 'D4');
  await expectState(page, 'won');
  await expect(page.locator('[data-is-new]')).toHaveCount(0);

  // An idle worker is stopped by itself, but not while a debugger such as this one is attached.
  // Only the old one is stopped here: stopping the new one would hang the reload that it serves.
  const session = await context.newCDPSession(page);
  const versionId = new Promise((found) =>
    session.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
      const old = versions.find(({ status }) => status === 'activated');
      if (old) found(old.versionId);
    }),
  );
  await session.send('ServiceWorker.enable');
  await expect(async () => {
    await session.send('ServiceWorker.stopWorker', { versionId: await versionId });
    await page.evaluate(() => (location.hash = location.hash === '#/games' ? '/train' : '/games'));
    await expect(page.locator('[data-is-new]')).toHaveCount(1, { timeout: 2000 });
  }).toPass();
  await site.close();
});
