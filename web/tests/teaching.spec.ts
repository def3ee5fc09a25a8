import { expect, expectAccessible, PHONE, SMALL_PHONE, test } from './fixtures';
import { handOn } from './hand';
import {
  at,
  beginDealtGame,
  button,
  choose,
  dig,
  expectCell,
  expectState,
  expectStored,
  heard,
  look,
  mainAction,
  minesOf,
  names,
  notes,
  SMALL,
  seedTheDeals,
  storedGame,
  storedLog,
  win,
} from './player';

test.use(PHONE);
test.beforeEach(({ context }) => seedTheDeals(context));

const heading = (page) => notes(page).getByRole('heading');

test('a newcomer digs, flags and chords, and then has a board', async ({ page }) => {
  await page.goto('./');
  await page.getByRole('link', { name: 'Learn to play' }).click();
  await expect(notes(page)).toContainText('Tap the cell above the 1');
  await dig(page, 'B1');
  await button(page, 'Next').click();
  await dig(page, 'C1');
  await expect(notes(page)).toContainText('Yes, a mine');
  const { x, y, width } = await at(page, 'C1').boundingBox();
  await (await handOn(page)).touch({ x: x + width * 0.8, y: y + width * 0.3 }, 900);
  await button(page, 'Next').click();
  await dig(page, 'B2');
  await expect(heading(page)).toHaveText('You can play');
  await mainAction(page).click();
  await expectState(page, 'ready');
});

test('a wrong answer is a supposition, and leads to the proof and another try', async ({
  page,
}) => {
  await page.goto('./#/train/1-1');
  await expectCell(page, 'A1, covered, in group A');
  await dig(page, 'A1');
  await expectCell(page, 'A1, covered, supposed mine');
  await expectAccessible(page);
  await button(page, 'Solution').click();
  await expectCell(page, 'C1, covered, safe');
  await button(page, 'Why').click();
  await expect(heard(page)).toContainText('A1 and B1');
  await button(page, 'Close').click();
  await button(page, 'Try again').click();
  await dig(page, 'C1');
  await expect(heading(page)).toHaveText('Right');
});

test('a count lights the mine counter', async ({ page }) => {
  await page.goto('./#/train/counting');
  await button(page, 'Show me').click();
  await button(page, 'Next').waitFor();
  await expect(page.locator('.counter.lit')).toHaveCount(0);
  while (await button(page, 'Next').isVisible()) await button(page, 'Next').click();
  await expect(page.locator('.counter.lit')).toHaveAccessibleName('Mines left: 3');
});

test('the pencil digs nothing, finds the number that breaks, and rubs out', async ({ page }) => {
  await page.goto(SMALL);
  await dig(page, 'D2');
  await expectStored(page, 'dig', 'D2');
  const before = await names(page);
  await choose(page, 'Try it');
  await dig(page, 'D3');
  await expectCell(page, 'D3, covered, supposed mine');
  await button(page, 'Follow it').click();
  await expect(notes(page)).toContainText('so the framed cell is safe');
  expect((await look(page)).filter(({ more }) => more.includes('broken'))).toHaveLength(1);
  await button(page, 'Stop trying').click();
  await expect.poll(() => names(page)).toEqual(before);
});

for (const follows of [false, true]) {
  test(`pencil marks ${follows ? 'followed out are' : 'alone are no'} help`, async ({ page }) => {
    await beginDealtGame(page);
    await choose(page, 'Try it');
    await dig(page, minesOf((await storedGame(page)).id)[0]);
    if (follows) await button(page, 'Follow it').click();
    await button(page, 'Stop trying').click();
    await win(page);
    expect(await storedLog(page)).toMatchObject([{ assisted: follows }]);
  });
}

test.describe('on the smallest phone', () => {
  test.use(SMALL_PHONE);

  test('Why shows a proof on Expert large and whole, and names its pattern', async ({ page }) => {
    await page.goto('./#/play?size=expert&number=3');
    await page.getByRole('gridcell', { name: /start here/ }).press('Enter');
    await button(page, 'Hint').click();
    await button(page, 'Hint').click();
    const safe = page.getByRole('gridcell', { name: /, safe$/ }).first();
    const before = await safe.boundingBox();
    await button(page, 'Why').click();
    while (await button(page, 'Next').isVisible()) await button(page, 'Next').click();
    await expect(safe).toBeInViewport({ ratio: 1 });
    expect((await safe.boundingBox()).width).toBeGreaterThanOrEqual(36);
    expect(await notes(page).evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
    await button(page, 'Done').click();
    await expect.poll(() => safe.boundingBox()).toEqual(before);

    const link = page.getByRole('link', { name: 'Pattern' });
    const technique = (await link.textContent()).replace('Pattern: ', '');
    await link.click();
    const entry = page.locator('.pattern[aria-current]');
    await expect(entry.getByRole('heading')).toHaveText(technique);
    await expect(entry.getByRole('img')).toBeInViewport();
    await expectAccessible(page);
    await entry.getByRole('link').click();
    await expect(heading(page)).toHaveText(technique);
  });
});
