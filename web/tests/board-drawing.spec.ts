import {
  expect,
  expectAccessible,
  nextFrame,
  PHONE,
  PHONE_ON_ITS_SIDE,
  SMALL_PHONE,
  setTheme,
} from './fixtures';
import { cell, centreOf, shifted } from './hand';
import { covered, test } from './harness/fixtures';

const SCREENS = { PHONE, SMALL_PHONE, PHONE_ON_ITS_SIDE, DESKTOP: {} };

for (const [name, screen] of Object.entries(SCREENS)) {
  test.describe(name, () => {
    test.use(screen);
    test('the board is the largest thing, and text never moves it', async ({ page, board }) => {
      for (const rows of [covered(9, 9), covered(30, 16)]) {
        await board.show({ rows });
        const box = await board.grid.boundingBox();
        await board.show({ rows, text: 'A long explanation. '.repeat(200) });
        expect(await board.grid.boundingBox()).toEqual(box);
        const panel = await page.locator('.panel').boundingBox();
        expect(box.width * box.height).toBeGreaterThan(panel.width * panel.height);
        await expect(board.grid).toBeInViewport({ ratio: 0.99 });
        await expect(page.getByRole('button', { name: 'New game' })).toBeInViewport({ ratio: 1 });
      }
    });
  });
}

test.describe('at an odd density', () => {
  test.use({ ...PHONE, deviceScaleFactor: 2.625 });
  test('the canvas is sharp, and each box lies over its cell', async ({ page, board }) => {
    await board.show({ rows: covered(30, 16).with(13, `${'.'.repeat(20)}0${'.'.repeat(9)}`) });
    const density = await page.$eval('canvas', (it) => it.width / it.getBoundingClientRect().width);
    expect(density).toBeCloseTo(2.625, 3);
    const at = await centreOf(page, 20, 13);
    for (const reach of [-9, 9]) {
      expect(await board.colourAt(shifted(at, reach, reach))).toBe('#ffffff');
      expect(await board.colourAt(shifted(at, 2 * reach, 2 * reach))).toBe('#9cb8e4');
    }
  });
});

test('only what changed is drawn, once a frame', async ({ page, board }) => {
  await board.show({ rows: ['F...', '....'] });
  await page.evaluate(() => document.fonts.ready);
  await nextFrame(page);
  await page.evaluate(() => {
    window.drawn = 0;
    CanvasRenderingContext2D.prototype.drawImage = () => drawn++;
    for (const row of ['FF..', 'FFF.', 'F..F']) harness.show({ rows: [row, '....'] });
  });
  await nextFrame(page);
  expect(await page.evaluate(() => drawn)).toBe(1);
});

test('a panned board has the pixels of one drawn afresh', async ({ page, board }) => {
  const rows = covered(60, 60).map((row, y) =>
    row.replace(/./g, (_, x) => '.F12'[(x * y + x) % 4]),
  );
  await board.show({ rows });
  const pixels = async () => {
    await nextFrame(page);
    return page.$eval('canvas', (canvas) => canvas.toDataURL());
  };
  await page.mouse.move(600, 400);
  await page.mouse.wheel(0, -500);
  const start = await pixels();
  await page.mouse.down();
  await page.mouse.move(677, 351, { steps: 4 });
  await page.mouse.move(590, 425, { steps: 4 });
  const panned = await pixels();
  await setTheme(page, 'light');
  expect([panned === start, panned === (await pixels())]).toEqual([false, true]);
});

test('the board follows the theme', async ({ page, board }) => {
  await board.show({ rows: covered(3, 3) });
  await setTheme(page, 'dark');
  expect(await board.colourAt(await centreOf(page, 1, 1))).toBe('#4c6088');
});

test('a game ends with a short effect, unless motion is reduced', async ({ page, board }) => {
  const marked = (state) => {
    if (state) harness.show({ rows: ['.!.'] });
    if (state) harness.show({ rows: ['.!.'], state });
    const canvas = document.querySelectorAll('canvas')[1];
    const pixels = () => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return new Promise((done) => requestAnimationFrame(() => done(pixels().data.some(Boolean))));
  };
  await board.show({ rows: ['...'] });
  expect(await page.evaluate(marked, 'lost')).toBe(true);
  await expect.poll(() => page.evaluate(marked)).toBe(false);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await page.evaluate(marked, 'lost')).toBe(false);
});

test('the menu works by keys, and the click that closes it is no move', async ({ page, board }) => {
  await board.show({ rows: covered(9, 9) });
  const [more, at] = [page.getByRole('button', { name: 'More' }), await centreOf(page, 0, 8)];
  await more.click();
  await page.mouse.click(at.x, at.y);
  await expect(page.getByRole('menu')).toHaveCount(0);
  expect(await board.moves()).toEqual([]);
  await more.press('Enter');
  await page.getByRole('menuitem', { name: 'Retry' }).press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(page.locator('[aria-live]')).toHaveText('Share');
  await expect(more).toBeFocused();
});

test('a board screen is accessible in every theme', async ({ page, board }) => {
  await board.show({ rows: ['.1F', '.1S'] });
  await page.getByRole('button', { name: 'More' }).click();
  await expectAccessible(page);
});

test('a missing browser feature never stops the board', async ({ page, board }) => {
  await page.addInitScript(() => {
    delete window.AudioContext;
    delete window.ResizeObserver;
    delete Navigator.prototype.vibrate;
    delete CanvasRenderingContext2D.prototype.roundRect;
  });
  await page.reload();
  await page.waitForFunction(() => window.harness);
  await board.show({ rows: covered(3, 3) });
  await page.getByRole('button', { name: 'Hint' }).click();
  await cell(page, 1, 1).click();
  expect(await board.moves()).toEqual(['tap 1 1']);
  expect(await board.colourAt(await centreOf(page, 0, 0))).toBe('#9cb8e4');
});
