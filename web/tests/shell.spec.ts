import { gzipSync } from 'node:zlib';
import { expect, expectAccessible, PHONE, test } from './fixtures';

const MOST_BYTES = 250_000;

test('the first visit fetches at most 250 KB, all from its own folder', async ({
  page,
  baseURL,
}) => {
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto('./', { waitUntil: 'networkidle' });
  await page.getByRole('gridcell', { name: 'E5' }).click();
  await expect(page.getByRole('grid')).toHaveAttribute('data-state', /playing|won/);
  const urls = responses.map((response) => response.url());
  expect(urls.filter((url) => !url.startsWith(baseURL))).toEqual([]);
  expect(urls.filter((url) => url.endsWith('.wasm'))).toEqual([expect.stringContaining('game')]);
  const bodies = await Promise.all(responses.map((response) => response.body()));
  const bytes = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`The first visit fetches ${bytes} bytes, gzipped.`);
  expect(bytes).toBeLessThanOrEqual(MOST_BYTES);
});

test('the bar leads to each place, and Back returns', async ({ page }) => {
  await page.goto('./');
  const bar = page.getByRole('navigation');
  for (const name of ['Train', 'Games', 'Analyse', 'Settings']) {
    await bar.getByRole('link', { name }).click();
    await expect(page).toHaveTitle(`${name} · Proteus Mines`);
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await page.goBack();
    await expect(bar.locator('[aria-current]')).toHaveText('Play');
  }
});

test('a link to no page says so, as text', async ({ page }) => {
  await page.goto('./#/%E0<b>?x');
  await expect(page.getByRole('heading')).toHaveText('No such page');
  await expect(page.locator('main b')).toHaveCount(0);
});

test('the theme follows the system until one is chosen, which lasts', async ({ page }) => {
  await page.goto('./#/settings');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(16, 20, 28)');
  await page.getByRole('radio', { name: 'Colour-safe' }).check();
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(236, 236, 232)');
});

test('refused storage and missing features do not stop the app', async ({ page }) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.serviceWorker;
    delete Navigator.prototype.locks;
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Refused', 'SecurityError');
      },
    });
  });
  await page.clock.install();
  await page.goto('./#/settings');
  await page.getByRole('radio', { name: 'Dark' }).check();
  await page.clock.runFor(5000);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('a failed download says so, and Reload mends it', async ({ page }) => {
  for (const [file, hash] of [
    [/game.*\.wasm$/, '#/play'],
    [/settings.*\.js$/, '#/settings'],
  ]) {
    await page.route(file, (route) => route.abort());
    await page.goto(`./${hash}`);
    await expect(page.getByRole('alert')).toContainText('The download failed');
    await page.unroute(file);
    await page.getByRole('button', { name: 'Reload' }).click();
    await expect(page.getByRole('alert')).toHaveCount(0);
    await expect(page.getByRole('heading', { level: 1 })).toBeAttached();
  }
});

test.describe('on a phone', () => {
  test.use(PHONE);
  test('the settings are accessible in every theme', async ({ page }) => {
    await page.goto('./#/settings');
    await expect(page.getByRole('radio', { name: 'System' })).toBeChecked();
    await expectAccessible(page);
  });
});
