// Renews the README's picture, for `cargo xtask screenshots`.

import { fileURLToPath } from 'node:url';
import { nextFrame, PHONE, test } from './fixtures';
import { at, button, expectState, look, singles } from './player';

const PICTURE = fileURLToPath(new URL('../../docs/pictures/web.png', import.meta.url));

/** A numbered game, played until single numbers say no more, or for that many rounds. */
async function stuck(browser, options, address: string, rounds = Infinity) {
  const page = await browser.newPage({ ...options, reducedMotion: 'reduce' });
  await page.goto(address);
  await page.getByRole('gridcell', { name: 'start here' }).press('Enter');
  await expectState(page, 'playing');
  await button(page, 'Dismiss').click();
  for (let round = 0; ; round++) {
    const { mines, chords } = singles(await look(page));
    if (mines.length + chords.length === 0 || round === rounds) return page;
    for (const place of new Set(mines)) await at(page, place).press('f');
    for (const place of chords) await at(page, place).press('Enter');
  }
}

async function shot(page) {
  await page.evaluate(() => document.activeElement.blur());
  await page.mouse.move(0, 0);
  await nextFrame(page);
  return `data:image/png;base64,${(await page.screenshot()).toString('base64')}`;
}

test('a phone and a desktop', async ({ browser, baseURL, page }) => {
  const phone = await stuck(browser, PHONE, `${baseURL}#/play?size=hard&number=3`);
  for (const name of ['Hint', 'Hint', 'Why']) await button(phone, name).click();
  const wide = {
    viewport: { width: 1280, height: 780 },
    deviceScaleFactor: 2,
    colorScheme: 'dark',
  };
  const desktop = await stuck(browser, wide, `${baseURL}#/play?size=intermediate&number=3`, 4);
  await button(desktop, 'Odds').click();
  await desktop.getByRole('gridcell', { name: '%' }).first().waitFor();

  await page.setViewportSize({ width: 1702, height: 784 });
  await page.setContent(`
    <style>
      body { margin: 0; display: flex; justify-content: space-between }
      img { height: 780px; border: 2px solid #8892a4; border-radius: 20px }
    </style>
    <img src="${await shot(phone)}"><img src="${await shot(desktop)}">`);
  await page.screenshot({ path: PICTURE, omitBackground: true });
});
