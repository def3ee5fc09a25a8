import { expect, nextFrame, PHONE, PHONE_ON_ITS_SIDE } from './fixtures';
import { cell, centreOf, handOn, shifted } from './hand';
import { covered, test } from './harness/fixtures';

test.use(PHONE);

test('a touch taps or flags by its own time stamps', async ({ page, board }) => {
  await board.show({ rows: covered(9, 9) });
  const [hand, at] = [await handOn(page), await centreOf(page, 2, 3)];
  for (const ms of [20, 245, 255, 3000]) await hand.touch(at, ms);
  const stamps = await page.evaluate(() => harness.moves.map((move) => move.timeStamp));
  expect(await board.moves()).toEqual(['tap 2 3', 'tap 2 3', 'flag 2 3', 'flag 2 3']);
  expect(Math.abs(stamps[3] - stamps[2] - 3030)).toBeLessThan(20);
});

test('a hold shows its flag, vibrates once, and opens no menu', async ({ page, board }) => {
  await board.show({ rows: covered(9, 9) });
  await page.evaluate(() => {
    window.seen = [];
    navigator.vibrate = () => seen.push('vibration');
    addEventListener('contextmenu', (event) => event.defaultPrevented || seen.push('menu'));
  });
  const [hand, at] = [await handOn(page), await centreOf(page, 4, 4)];
  await hand.down(at);
  await expect.poll(() => board.colourAt(shifted(at, 1, -6))).toBe('#e01c24');
  await page.waitForTimeout(700);
  await hand.lift(1000);
  expect(await board.moves()).toEqual(['flag 4 4']);
  expect(await page.evaluate(() => [seen, getSelection().toString()])).toEqual([['vibration'], '']);
});

test('two quick taps are two moves, and do not zoom the page', async ({ page, board }) => {
  await board.show({ rows: covered(9, 9) });
  const [hand, at] = [await handOn(page), await centreOf(page, 4, 4)];
  await hand.touch(at, 40);
  await hand.touch(at, 40);
  expect(await board.moves()).toEqual(['tap 4 4', 'tap 4 4']);
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
});

test('a touch that could mean something else makes no move', async ({ page, board }) => {
  await board.show({ rows: covered(9, 9) });
  const [hand, at] = [await handOn(page), await centreOf(page, 4, 4)];
  const doubts = {
    'a swipe': () => hand.swipe(at, 80, 0),
    'a slow drift': () => hand.swipe(at, 0, 20, 900),
    async 'a swipe that comes back'() {
      await hand.down(at);
      await hand.move(30, shifted(at, 30, 0));
      await hand.move(30, at);
      await hand.lift(30);
    },
    async 'a rest, and then a swipe'() {
      await hand.down(at);
      await hand.move(600, shifted(at, 40, 0));
      await hand.lift(30);
    },
    async 'a cancelled hold'() {
      await hand.down(at);
      await hand.cancel(400);
    },
    async 'a second finger'() {
      await hand.down(at);
      await hand.down(at, shifted(at, 60, 0));
      await hand.lift(40);
    },
    async 'a second finger off the board'() {
      await hand.down(at);
      await hand.down(at, { x: 100, y: 600 });
      await hand.lift(40);
    },
    async 'a roll into the next cell'() {
      await hand.down(shifted(at, 18, 0));
      await hand.move(30, shifted(at, 27, 0));
      await hand.lift(30);
    },
  };
  for (const [name, touch] of Object.entries(doubts)) {
    await touch();
    expect(await board.moves(), name).toEqual([]);
  }
  await hand.touch(at);
  expect(await board.moves()).toEqual(['tap 4 4']);
});

test('pulling the board down moves nothing', async ({ page, board }) => {
  await board.show({ rows: covered(9, 9) });
  await page.evaluate(() => addEventListener('pointercancel', () => (document.title = 'Taken')));
  const [hand, at] = [await handOn(page), await centreOf(page, 4, 0)];
  await hand.swipe(at, 0, 300);
  expect(await centreOf(page, 4, 0)).toEqual(at);
  expect(await page.title()).not.toBe('Taken');
});

test('Expert is upright and zoomed, and keeps its coordinates', async ({ page, board }) => {
  await board.show({ rows: covered(30, 16) });
  const [at, right] = [await centreOf(page, 15, 3), await centreOf(page, 16, 3)];
  expect(right.x).toBe(at.x);
  expect(right.y - at.y).toBeGreaterThanOrEqual(24);
  await expect(cell(page, 15, 3)).toHaveAccessibleName('15 3, .');
  await (await handOn(page)).touch(at);
  expect(await board.moves()).toEqual(['tap 15 3']);
});

test('the cell stays under the fingers in a pinch and a swipe', async ({ page, board }) => {
  await board.show({ rows: covered(30, 16) });
  const [hand, at] = [await handOn(page), await centreOf(page, 15, 8)];
  const size = (await cell(page, 15, 8).boundingBox()).width;
  await hand.down(shifted(at, -30, 0), shifted(at, 30, 0));
  await hand.move(100, shifted(at, -60, 0), shifted(at, 60, 0));
  await hand.lift(20);
  await hand.swipe(at, -50, 70);
  await nextFrame(page);
  const after = await centreOf(page, 15, 8);
  expect(Math.hypot(after.x - (at.x - 50), after.y - (at.y + 70))).toBeLessThan(1.5);
  expect((await cell(page, 15, 8).boundingBox()).width).toBeCloseTo(2 * size, -0.5);
  expect(await board.moves()).toEqual([]);
});

test('buttons reach every corner with no gesture', async ({ page, board }) => {
  await board.show({ rows: covered(30, 16) });
  await expect(cell(page, 0, 0)).toHaveCount(0);
  await page.getByRole('button', { name: 'Look up' }).tap();
  await expect(cell(page, 0, 0)).toBeVisible();
  for (const _ of [1, 2]) await page.getByRole('button', { name: 'Zoom out' }).tap();
  await expect(page.getByRole('gridcell')).toHaveCount(480);
});

test('a touch on cells too small to aim at zooms in', async ({ page, board }) => {
  await board.show({ rows: covered(40, 40) });
  for (const _ of [1, 2, 3, 4]) await page.getByRole('button', { name: 'Zoom out' }).tap();
  await expect(page.getByRole('gridcell')).toHaveCount(1600);
  await (await handOn(page)).touch(await centreOf(page, 20, 20));
  await nextFrame(page);
  expect(await board.moves()).toEqual([]);
  expect((await cell(page, 20, 20).boundingBox()).width).toBeGreaterThanOrEqual(24);
});

test('cells come into view when asked, and a waiting touch is void', async ({ page, board }) => {
  const rows = covered(30, 16);
  await board.show({ rows });
  const hand = await handOn(page);
  await hand.down(await centreOf(page, 15, 8));
  await board.show({ rows, reveal: [29, 28, 59] });
  await hand.lift(50);
  expect(await board.moves()).toEqual([]);
  await expect(cell(page, 29, 1)).toBeInViewport({ ratio: 0.99 });

  // The same list again leaves the player free to look elsewhere.
  await hand.swipe(await centreOf(page, 20, 8), 0, 200);
  await board.show({ rows, reveal: [29, 28, 59] });
  await expect(cell(page, 29, 1)).toHaveCount(0);
});

test('turning the phone changes only the layout', async ({ page, board }) => {
  await board.show({ rows: covered(30, 16) });
  const hand = await handOn(page);
  await hand.down(await centreOf(page, 15, 8));
  await page.setViewportSize(PHONE_ON_ITS_SIDE.viewport);
  await nextFrame(page);
  await hand.lift(50);
  const [at, right] = [await centreOf(page, 15, 8), await centreOf(page, 16, 8)];
  expect(right.y).toBe(at.y);
  await hand.touch(right);
  expect(await board.moves()).toEqual(['tap 16 8']);
});
