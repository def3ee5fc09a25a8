// Boards of up to 100x100.

import { field, openLateGame } from './field';
import { expect, PHONE, test } from './fixtures';
import { cell, handOn } from './hand';
import { drop, paste, report } from './log';
import {
  board,
  button,
  dig,
  expectCell,
  expectState,
  expectStored,
  notes,
  placeOf,
  storedGame,
  storedLog,
} from './player';

test('the end of a long game is hinted, won, kept and reviewed', async ({ page }) => {
  const large = field(100, 100, 600);
  const moves = await openLateGame(page, large, 9900);
  await button(page, 'Hint').click();
  await button(page, 'Hint').click();
  const hinted = page.getByRole('gridcell', { name: 'covered, safe' }).first();
  const index = Number(await hinted.getAttribute('data-index'));
  expect(large.mines.has(index)).toBe(false);
  await hinted.click();
  large.dig(index);
  await expectStored(page, 'dig', placeOf(...large.xy(index)));
  await page.reload();
  await expectCell(page, `${placeOf(...large.xy(index))}, ${large.number(index) || 'empty'}`);

  const map = page.locator('.board-map');
  const { width, height } = await map.boundingBox();
  let digs = 1;
  for (const index of large.cells) {
    if (large.open.has(index) || large.mines.has(index)) continue;
    const [x, y] = large.xy(index);
    await map.click({ position: { x: ((x + 0.5) * width) / 100, y: height - 1 } });
    await cell(page, x, y).press('Enter');
    large.dig(index);
    digs++;
  }
  await expectState(page, 'won');
  const [entry] = await storedLog(page);
  expect([entry.size, entry.outcome, entry.moves.length]).toEqual([
    '100x100n600',
    'won',
    moves + digs,
  ]);
  await button(page, 'Review').click();
  await expect(page.getByRole('slider')).toBeVisible({ timeout: 60_000 });
  await expect(board(page)).toHaveAttribute('aria-colcount', '100');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a custom size is dealt, and its map moves the view and makes no move', async ({ page }) => {
    await page.goto('./#/play/new');
    for (const [name, value] of Object.entries({ Width: '101', Height: '100', Mines: '1800' })) {
      await page.getByLabel(name).fill(value);
    }
    await button(page, 'Play this size').tap();
    await expect(page.getByRole('alert')).toContainText('100×100');
    await page.getByLabel('Width').fill('100');
    await button(page, 'Play this size').tap();
    await dig(page, 'AY51');
    await expectStored(page, 'dig', 'AY51');

    const [map, view] = [
      await page.locator('.board-map').boundingBox(),
      await board(page).boundingBox(),
    ];
    expect(map.y).toBeGreaterThanOrEqual(view.y + view.height);
    const hand = await handOn(page);
    await hand.touch({ x: map.x + 2, y: map.y + 2 });
    await expect(cell(page, 0, 0)).toBeVisible();
    await hand.swipe({ x: map.x + 2, y: map.y + 2 }, map.width, map.height);
    await expect(cell(page, 99, 99)).toBeVisible();
    expect((await storedGame(page)).moves).toHaveLength(1);

    await paste(page, '300x300:0,0,u1');
    await expect(report(page)).toContainText('limit of 100x100');
    await drop(page, { 'wide.mine': '1'.repeat(101) });
    await expect(report(page)).toContainText('wide.mine: bad position: the board is 101x1, beyond');
  });

  test('a hard deal shows its progress, can be cancelled, and asks before any other', async ({
    page,
  }) => {
    await page.goto('./#/play?size=100x100n5000');
    // As on a very slow phone, each step of the search uses up its stretch of time.
    await page.evaluate(() => {
      let now = performance.now();
      performance.now = () => (now += 100);
    });
    await dig(page, 'AY51');
    await expect(page.getByRole('progressbar')).toBeInViewport();
    await button(page, 'Cancel').tap();
    await expect(page.getByRole('progressbar')).toHaveCount(0);
    await expectCell(page, 'AY51, covered');

    await page.evaluate(() => delete performance.now);
    await dig(page, 'AY51');
    await expect(notes(page)).toContainText('No fair board found', { timeout: 60_000 });
    await button(page, 'Safe start').tap();
    await expectStored(page, 'dig', 'AY51');
    expect((await storedGame(page)).deal).toBe('safe-start');
  });
});
