import { expect, nextFrame } from './fixtures';
import { cell, centreOf, shifted } from './hand';
import { covered, test } from './harness/fixtures';

const ROWS = ['....', '.1..', '....'];
const COVERED = '#9cb8e4';

test('each way of clicking counts once', async ({ page, board }) => {
  await board.show({ rows: ROWS });
  const places = { covered: await centreOf(page, 3, 0), number: await centreOf(page, 1, 1) };
  const cases = {
    'covered +left': [],
    '-left': ['tap 3 0'],
    '+right': ['flag 3 0'],
    '-right': [],
    '+Control +left -Control -left': ['flag 3 0'],
    '+Meta +left -left -Meta': ['flag 3 0'],
    'number +left -left': ['chord 1 1'],
    '+middle -middle': ['chord 1 1'],
    '+left +right -left -right': ['chord 1 1'],
    '+right +left -left -right': ['chord 1 1'],
    '+left +right -right covered -left': ['chord 1 1'],
    'number +right covered -right': [],
    'number +left covered -left': ['tap 3 0'],
    '+left outside -left': [],
    '+left covered -left': [],
  };
  for (const [script, moves] of Object.entries(cases)) {
    for (const step of script.split(' ')) {
      const [, sign, name] = /([+-]?)(.*)/.exec(step);
      const way = sign === '+' ? 'down' : 'up';
      const { x, y } = places[name] ?? { x: 5, y: 400 };
      if (!sign) await page.mouse.move(x, y);
      else if (/^[A-Z]/.test(name)) await page.keyboard[way](name);
      else await page.mouse[way]({ button: name });
    }
    expect(await board.moves(), script).toEqual(moves);
  }
});

test('a held button shows what it would open, until the window is left', async ({
  page,
  board,
}) => {
  await board.show({ rows: ROWS });
  const [number, near, far] = await Promise.all([1, 2, 3].map((x) => centreOf(page, x, 1)));
  await page.mouse.move(number.x, number.y);
  await page.mouse.down();
  expect(await board.colourAt(near)).not.toBe(COVERED);
  expect(await board.colourAt(far)).toBe(COVERED);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await page.mouse.up();
  expect(await board.colourAt(near)).toBe(COVERED);
  expect(await board.moves()).toEqual([]);
});

test('the wheel zooms at the pointer, and a drag then pans', async ({ page, board }) => {
  await board.show({ rows: covered(30, 16) });
  const at = await centreOf(page, 10, 5);
  await page.mouse.move(at.x, at.y);
  await page.mouse.wheel(0, -300);
  await expect(cell(page, 29, 15)).toHaveCount(0);
  await page.mouse.down();
  await page.mouse.move(at.x - 90, at.y - 40, { steps: 3 });
  await page.mouse.up();
  await nextFrame(page);
  const [after, meant] = [await centreOf(page, 10, 5), shifted(at, -90, -40)];
  expect(Math.hypot(after.x - meant.x, after.y - meant.y)).toBeLessThan(2);
  expect(await board.moves()).toEqual([]);
});

test('the board is one tab stop, and arrows stop at its edges', async ({ page, board }) => {
  await board.show({ rows: ROWS });
  await page.getByRole('button', { name: 'More' }).focus();
  const keys = 'Tab ArrowLeft ArrowUp Enter ArrowRight ArrowDown c End ArrowRight F PageDown Space';
  for (const key of keys.split(' ')) await page.keyboard.press(key);
  expect(await board.moves()).toEqual(['tap 0 0', 'chord 1 1', 'flag 3 1', 'tap 3 2']);
  await page.keyboard.press('Tab');
  await expect(page.getByRole('region', { name: 'Notes' })).toBeFocused();
  await page.keyboard.press('Shift+Tab');
  await expect(cell(page, 3, 2)).toBeFocused();
});

test('a screen reader can focus, read and click any cell', async ({ page, board }) => {
  await board.show({ rows: ROWS });
  await cell(page, 2, 1).focus();
  // A key that is held down repeats.
  await page.keyboard.down('f');
  await page.keyboard.down('f');
  await cell(page, 0, 2).evaluate((element) => element.click());
  await cell(page, 3, 0).evaluate((element) => {
    const { x, y } = element.getBoundingClientRect();
    for (const type of ['mousedown', 'mouseup', 'click']) {
      element.dispatchEvent(
        new MouseEvent(type, { clientX: x + 9, clientY: y + 9, bubbles: true }),
      );
    }
  });
  expect(await board.moves()).toEqual(['flag 2 1', 'tap 0 2', 'tap 3 0']);
  await board.show({ rows: ['....', '.1F.', '....'] });
  await expect(cell(page, 2, 1)).toHaveAccessibleName('2 1, F');
  await board.show({ rows: ['____', '____', '____'], state: 'paused' });
  await expect(board.grid).toHaveAttribute('data-state', 'paused');
  await expect(cell(page, 1, 1)).toHaveAccessibleName('1 1, _');
  await expect(cell(page, 2, 1)).toBeFocused();
});

test('of 100x100 only the cells in view are in the page, in order', async ({ page, board }) => {
  await board.show({ rows: covered(100, 100) });
  await cell(page, 50, 50).focus();
  for (const key of ['End', 'PageUp', 'PageUp', 'Home', 'Enter']) {
    await page.keyboard.press(key);
  }
  expect(await board.moves()).toEqual(['tap 0 34']);
  await expect(cell(page, 0, 34)).toBeFocused();
  const indices = await page.$$eval('[role=gridcell]', (all) => all.map((at) => +at.dataset.index));
  expect(indices.length).toBeLessThan(1000);
  expect(indices).toEqual(indices.toSorted((a, b) => a - b));
  await expect(board.grid).toHaveAttribute('aria-rowcount', '100');
});
