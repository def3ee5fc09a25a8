// The trainer as a learner meets it. The page's clock is the test's, so thought and weeks take no time.

import { expect, expectAccessible, nextFrame, PHONE, test } from './fixtures';
import { exported, file, holdTheDatabase, importFiles, openGamesWith, rawvf } from './log';
import {
  at,
  beginDealtGame,
  board,
  button,
  choose,
  dig,
  expectState,
  flag,
  heard,
  look,
  names,
  notes,
  seedTheDeals,
  setHidden,
  storedGame,
  storedLog,
  visit,
} from './player';
import { answer, pick, verdict, workOut } from './solver';

const DAY_MS = 24 * 3600 * 1000;
const link = (page, name) => page.getByRole('main').getByRole('link', { name });
const title = (page) => page.getByRole('heading', { level: 1 });
const tools = (page) => page.locator('.tools');
const attempts = async (page) => (await storedLog(page)).filter(({ type }) => type === 'attempt');

test.use({ reducedMotion: 'reduce' });
test.beforeEach(async ({ context }) => {
  await seedTheDeals(context);
  await context.clock.install();
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('one button takes a newcomer from the rules to a real board', async ({ page }) => {
    await page.goto('./#/train');
    await expect(page.getByRole('main')).toContainText('too little to tell');
    await expect(page.locator('main .primary')).toHaveText(['Train']);
    await link(page, /^Train$/).click();
    await dig(page, 'B1');
    await button(page, 'Next').click();
    await flag(page, 'C1');
    await button(page, 'Next').click();
    await dig(page, 'B2');
    await button(page, 'First lesson').click();
    await expect(tools(page)).toContainText('Lesson: All mines');
    for (let place = 1; place <= 4; place++) {
      await expect(async () => {
        if (await button(page, 'Skip').isVisible()) await button(page, 'Skip').click();
        await expect(tools(page)).toContainText(`${place} of 4`, { timeout: 200 });
      }).toPass({ intervals: [0] });
      if (place === 2) await page.reload();
      await answer(page, true);
      await button(page, place < 4 ? 'Next puzzle' : 'Finish').click();
    }
    await expect(page.getByRole('main')).toContainText(/You solved 4 of 4.*All mines/);
    await button(page, 'Play a real board').click();
    await expectState(page, 'ready');
    await expect(link(page, 'Learn to play')).toHaveCount(0);
    await visit(page, 'Train');
    await expect(page.getByRole('main')).toContainText('Lesson 3 of 12');
    await expect(page.getByRole('list', { name: 'Skills' })).toContainText('All mines');
  });

  test('a Storm waits while it is out of sight, and its misses can be gone through', async ({
    page,
  }) => {
    const left = async () => {
      const [minutes, seconds] = (await page.getByRole('timer').innerText()).split(':');
      return 60 * minutes + Number(seconds);
    };
    await page.goto('./#/train/storm');
    await link(page, 'Start').click();
    await pick(page, (await workOut(page)).right[0]);
    await expect(tools(page)).toContainText('Score 1');
    await button(page, 'Skip').waitFor();
    const missed = await names(page);
    await page.clock.fastForward(1000);
    await button(page, 'Skip').click();
    await expect.poll(() => names(page)).not.toEqual(missed);
    await button(page, 'Skip').waitFor();
    await page.clock.fastForward(30_000);
    const puzzle = await names(page);
    await setHidden(page, true);
    await expect(title(page)).toHaveText('Paused');
    await page.clock.fastForward(600_000);
    await page.reload();
    await button(page, 'Resume').click();
    expect(await names(page)).toEqual(puzzle);
    expect(await left()).toBeLessThanOrEqual(180 - 10 - 30);
    await page.clock.fastForward(180_000);
    await expect(title(page)).toHaveText('A new best');
    await link(page, 'Go through the misses').press('Enter');
    expect(await names(page)).toEqual(missed);
    await answer(page, true);
    expect(await attempts(page)).toMatchObject([{ right: true }, { right: false }]);
    await visit(page, 'Train');
    await expect(link(page, 'Storm')).toContainText('Best 1');
  });

  test('a link opens near its answer, is help with its own game, or says what is wrong', async ({
    page,
  }) => {
    await beginDealtGame(page);
    const tiles = (await look(page)).map(
      ({ state }) => ({ covered: '.', empty: '0' })[state] ?? state,
    );
    const rows = Array(16).fill('.'.repeat(30));
    rows[15] = `${'.'.repeat(27)}111`;
    await page.goto(`./#/train/puzzle?mines=99&rows=${rows.join('/')}`);
    await expect(heard(page)).toContainText(/A[BCD]16 is framed.*Look near/);
    await expect(at(page, 'AB15')).toBeInViewport();
    await pick(page, 'AB15');
    await expect(verdict(page)).toHaveText('Right');
    expect((await storedGame(page)).assisted).toBe(false);
    await page.goto(`./#/train/puzzle?mines=5&rows=${tiles.join('').match(/.{5}/g).join('/')}`);
    await expect(board(page)).toHaveAttribute('aria-colcount', '5');
    expect((await storedGame(page)).assisted).toBe(true);
    for (const [query, cause] of [
      ['mines=1&rows=<b>', /is not a cell/],
      ['rows=1.', /no 'mines'/],
      ['mines=1&rows=2./..', /at least 2 mines/],
      ['mines=1&rows=1F', /nothing is left/],
    ]) {
      await page.goto(`./#/train/puzzle?${query}`);
      await expect(page.getByRole('alert')).toContainText(cause);
    }
    await page.goto('./#/train/card?key=none');
    await expect(page.getByRole('main')).toContainText('not in your deck');
  });
});

test('a Storm ends even if its time runs out before the clock first ticks', async ({ page }) => {
  await page.goto('./#/train/storm/run');
  await button(page, 'Skip').waitFor();
  await setHidden(page, true);
  await setHidden(page, false);
  await button(page, 'Resume').waitFor();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await button(page, 'Resume').dispatchEvent('click');
  await page.clock.runFor(50);
  await page.clock.fastForward(180_000);
  await page.clock.resume();
  await expect(title(page)).toHaveText('Storm over');
});

test('only a first try is rated, and no slip, reload or second tab changes it', async ({
  page,
  context,
}) => {
  await page.goto('./#/train/rated');
  await link(page, 'Solve puzzles').click();
  const { right, wrong } = await workOut(page);
  const puzzle = await names(page);
  await page.clock.fastForward(5000);
  await flag(page, right[0]);
  await dig(page, right[0], (await look(page)).find(({ state }) => state > 0).place);
  await expect(notes(page)).toContainText('no answer here');
  await page.reload();
  await expect(at(page, right[0])).toHaveAccessibleName(/flagged/);
  expect(await attempts(page)).toEqual([]);

  const other = await context.newPage();
  await other.goto(page.url());
  expect(await names(other)).toEqual(puzzle);
  const release = await holdTheDatabase(page);
  await pick(page, wrong[0]);
  await nextFrame(page);
  expect(await verdict(page).innerText()).toBe('Rated puzzle');
  await release();
  await expect(verdict(page)).toHaveText('Not quite');
  expect(await attempts(page)).toMatchObject([{ right: false }]);
  await expect(notes(page)).toContainText(/Suppose|No number touches|sure to be a mine/);
  await pick(other, right[0]);
  await expect(notes(other)).toContainText('answered in another tab');
  await other.close();

  await page.reload();
  await button(page, 'Solution').click();
  await expect(heard(page)).toContainText(new RegExp(`Safe: (${right.join('|')})`));
  await choose(page, 'Share this puzzle');
  const address = await page.getByRole('textbox').inputValue();
  await button(page, 'Why').click();
  await expect(verdict(page)).toContainText('Why');
  await page.keyboard.press('Escape');
  await page.keyboard.press('n');
  await expect(page.locator('[role=gridcell]:focus')).toBeVisible();
  await page.clock.fastForward(5000);
  await page.keyboard.press('h');
  await expect(verdict(page)).toHaveText('Hint');
  await answer(page, true);
  await expect(notes(page)).toContainText('does not count');
  expect(await attempts(page)).toMatchObject([{ right: false }, { right: false, helped: true }]);
  await button(page, 'Back').click();
  await expect(page.locator('.chart circle')).toHaveCount(2);
  await page.goto(address);
  expect(await names(page)).toEqual(puzzle);
});

test('over weeks a mistake comes back, is known and is replaced, and an export keeps it all', async ({
  page,
  browser,
  baseURL,
}) => {
  const main = page.getByRole('main');
  const cards = (page) => page.getByRole('list', { name: 'Cards' }).getByRole('link');
  // Four 1s along a wall put the mines at both ends.
  await page.goto('./#/play?board=4x3:0,2,u900');
  await dig(page, 'D1');
  await expectState(page, 'lost');
  await visit(page, 'Train');
  await expect(link(page, 'Your mistakes')).toContainText('1 due');
  await link(page, 'Your mistakes').click();

  const shown = [];
  while (!shown.includes('A fresh position')) {
    await expect(cards(page)).toContainText(['Due now']);
    await cards(page).click();
    await button(page, 'Hint').waitFor();
    shown.push(await verdict(page).innerText());
    await answer(page, shown.length > 1);
    const [, days] = /comes (?:back )?(?:tomorrow|in (\d+) days)/.exec(
      await notes(page).innerText(),
    );
    await button(page, shown.length > 1 ? 'Done' : 'Back').click();
    await expect(cards(page)).not.toContainText(['Due now']);
    await page.clock.setSystemTime((await page.evaluate(() => Date.now())) + (days ?? 1) * DAY_MS);
    await setHidden(page, false);
    expect(shown.length).toBeLessThan(8);
  }
  expect(shown.slice(0, 3)).toEqual(Array(3).fill('From your games'));

  await choose(page, 'Drop this card', /^More/);
  await expect(cards(page)).toHaveCount(0);
  await button(page, 'Undo').click();
  await expect(cards(page)).toContainText(['Due now']);
  await visit(page, 'Games');
  await importFiles(page, file('kim.rawvf', rawvf('Kim')));
  await page.getByRole('slider').waitFor();
  await page.goto('./#/train/deck');
  await page.getByRole('radio', { name: 'Yes', exact: true }).check();
  await expect(cards(page)).toHaveCount(2);
  await expectAccessible(page);
  const deck = await main.innerText();
  await visit(page, 'Train');
  await page.getByRole('list', { name: 'Skills' }).waitFor();
  await expect(link(page, 'Daily board')).toContainText(/\d/);
  const home = await main.innerText();

  await visit(page, 'Games');
  const elsewhere = await browser.newPage({ baseURL, serviceWorkers: 'block' });
  await elsewhere.clock.setFixedTime(await page.evaluate(() => Date.now()));
  await openGamesWith(elsewhere, await exported(page));
  for (const [hash, text] of Object.entries({ 'train/deck': deck, train: home })) {
    await elsewhere.goto(`./#/${hash}`);
    await expect(elsewhere.getByRole('main')).toHaveText(text, { useInnerText: true });
  }
  await elsewhere.close();
});
