// The daily board, and the two lessons that only the browser has.

import { expect, expectAccessible, PHONE, test } from './fixtures';
import {
  at,
  button,
  dig,
  expectCell,
  expectState,
  expectStored,
  flag,
  mainAction,
  minesOf,
  names,
  notes,
  storedGame,
  storedLog,
  visit,
  win,
} from './player';

const link = (page, name) => page.getByRole('link', { name });
const heading = (page) => notes(page).getByRole('heading');

async function begin(page) {
  await page.getByRole('main').getByRole('link', { name: /^Play/ }).click();
  await expectState(page, 'ready');
  const start = (await names(page)).find((name) => name.includes('start')).split(',')[0];
  await at(page, start).press('Enter');
  await expectStored(page, 'dig', start);
  return (await storedGame(page)).id;
}

test.describe('in Auckland', () => {
  test.use({ timezoneId: 'Pacific/Auckland', permissions: ['clipboard-read', 'clipboard-write'] });

  test('a day has one board for everyone, and the first go is its result', async ({
    page,
    context,
    browser,
    appUrl,
  }) => {
    const noonInLondon = new Date('2031-03-04T12:00:00Z');
    await context.clock.install({ time: noonInLondon });
    await page.goto('./#/train');
    await link(page, /Daily board 5 March 2031/).click();
    const id = await begin(page);
    await page.reload();
    await expect(async () => {
      if (await button(page, 'Resume').isVisible()) await button(page, 'Resume').click();
      await expectState(page, 'playing');
    }).toPass();
    await at(page, minesOf(id)[0]).press('Enter');
    await button(page, 'Your result').click();
    await button(page, 'Copy result').click();
    await expect(page.getByRole('main').getByText('Copied.')).toBeVisible();
    await expectAccessible(page);
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(copied).toMatch(
      /^Proteus Mines, 5 March 2031\n🟩*💥⬜*\nHit a mine at \d+%\nhttp\S+#\/train\/daily\/2031-03-05$/u,
    );

    expect(await begin(page)).toBe(id);
    await button(page, 'Hint').click();
    await at(page, minesOf(id)[1]).press('Enter');
    await expect
      .poll(async () => (await storedLog(page)).map((it) => it.assisted))
      .toEqual([false, true]);
    await visit(page, 'Train');
    await expect(link(page, /Daily board Hit a mine at \d+%$/)).toBeVisible();

    // It is still the day before for a friend, who gets the same board from the link.
    const abroad = await browser.newContext({ timezoneId: 'America/Los_Angeles' });
    await abroad.clock.install({ time: noonInLondon });
    const friend = await abroad.newPage();
    await friend.goto(copied.split('\n').at(-1));
    expect(await begin(friend)).toBe(id);
    await win(friend);
    await button(friend, 'Your result').click();
    await expect(friend.getByRole('heading', { name: /^Cleared in/ })).toBeVisible();
    await link(friend, 'Today’s board').click();
    await expect(friend.getByRole('heading', { name: '4 March 2031' })).toBeVisible();
    for (const [date, said] of [
      ['2031-03-06', 'is not out yet'],
      ['2031-02-30', 'names no date'],
    ]) {
      await friend.goto(`${appUrl}#/train/daily/${date}`);
      await expect(friend.getByText(said)).toBeVisible();
    }
    await abroad.close();
  });
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a learner wastes a click, guesses badly, and is told why', async ({ page }) => {
    await page.goto('./#/train');
    await link(page, /Fewer clicks/).click();
    await expect(notes(page)).toContainText('in 2 clicks');
    await dig(page, 'A2');
    await expect(notes(page)).toContainText('A chord works once');
    await dig(page, 'A1', 'A3', 'B3');
    await expect(notes(page)).toContainText('Cleared in 3 clicks. It can be done in 2.');
    await mainAction(page).click();
    await flag(page, 'B2');
    await dig(page, 'A2');
    await expect(heading(page)).toHaveText('Right');

    await button(page, 'Back').click();
    await link(page, /Choosing a guess/).click();
    await expectCell(page, 'A1, covered, 50%');
    await expectAccessible(page);
    for (const [wrong, why, right] of [
      ['G1', 'would still be waiting', 'A1'],
      ['F1', 'no covered cell beside it', 'B1'],
      ['D2', 'only 33% of the time. Another cell wins 67%', 'D1'],
      ['A3', 'only 25%', 'B1'],
      ['E2', 'Another cell wins 75%', 'D3'],
    ]) {
      await at(page, wrong).press('Enter');
      await expect(notes(page)).toContainText(why);
      await button(page, 'Try again').click();
      await at(page, right).press('Enter');
      await button(page, 'Next').click();
    }
    await button(page, 'Done').click();
    await expect(page.getByRole('heading', { name: 'Train', exact: true })).toBeVisible();
  });
});
