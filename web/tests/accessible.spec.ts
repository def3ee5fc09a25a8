// axe on every screen of Play and Train. Games and Settings have it with their own tests.

import { expect, expectAccessible, SMALL_PHONE, test } from './fixtures';
import {
  button,
  choose,
  dig,
  expectState,
  flagTheSureMines,
  reachAPuzzle,
  SMALL,
  seedTheDeals,
  visit,
} from './player';
import { answer } from './solver';

test.beforeEach(({ context }) => seedTheDeals(context));

async function check(page, shown) {
  await shown.waitFor();
  await expectAccessible(page);
  expect(await page.locator('main').evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
}

test('on a desktop: a first visit, a menu, a win and its review', async ({ page }) => {
  await page.goto(SMALL);
  await button(page, 'More').click();
  await check(page, page.getByRole('menu'));
  await page.keyboard.press('Escape');
  await dig(page, 'D2', 'D3', 'D4');
  await choose(page, 'Share this board');
  await check(page, page.getByRole('textbox'));
  await button(page, 'Review').click();
  await check(page, page.getByRole('slider'));
});

test.describe('on a small phone', () => {
  test.use(SMALL_PHONE);

  test('a proof, a pause, a loss and a finding', async ({ page }) => {
    await page.goto(SMALL);
    await button(page, 'Hint').click();
    await button(page, 'Hint').click();
    await button(page, 'Why').click();
    await check(page, button(page, /^(Next|Done)$/));
    await button(page, 'Pause').click();
    await check(page, button(page, 'Resume'));
    await button(page, 'Resume').click();
    await expectState(page, 'playing');
    await dig(page, 'C4');
    await check(page, button(page, 'Find the mistake'));
    await button(page, 'Find the mistake').click();
    await check(page, button(page, 'Show the answer'));
  });

  test('Analyse, with a form and a problem', async ({ page }) => {
    await page.goto('./#/analyse?mines=2&rows=1.1..');
    await check(page, button(page, 'Why'));
    await choose(page, 'Paste or copy');
    await page.getByRole('textbox').fill('9');
    await button(page, 'Open').click();
    await check(page, page.getByRole('alert'));
  });

  test("the trainer's pages", async ({ page }) => {
    await page.clock.install();
    await page.goto('./#/train/storm/run');
    await choose(page, 'End the Storm');
    await check(page, button(page, 'Storm again'));
    await page.goto('./#/train/rated/run');
    await answer(page, false);
    await check(page, button(page, 'Try again'));
    await page.goto('./#/train/skills');
    await check(page, page.getByRole('region', { name: 'Holes' }));
  });

  test('a bad link, the sizes, the lessons and a puzzle', async ({ page }) => {
    await page.goto('./#/play?board=nonsense');
    await check(page, page.getByRole('alert'));
    await choose(page, 'Custom', 'Beginner');
    await check(page, button(page, 'Play this size'));
    await visit(page, 'Train');
    await check(page, page.locator('main ol'));
    await page.goto('./#/train/all-mines');
    await reachAPuzzle(page);
    await flagTheSureMines(page);
    await check(page, button(page, 'Next puzzle'));
  });
});
