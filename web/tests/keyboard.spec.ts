// A game, a lesson and a review with nothing but keys, and what a screen reader is told.

import { expect, test } from './fixtures';
import {
  button,
  expectCell,
  expectState,
  flagTheSureMines,
  heard,
  reachAPuzzle,
  SMALL,
  seedTheDeals,
  storedLog,
} from './player';

test.beforeEach(({ context }) => seedTheDeals(context));

async function tabTo(page, target) {
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((it) => it.contains(document.activeElement))) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${target}`);
}

async function pressOn(page, target) {
  await tabTo(page, target);
  await page.keyboard.press('Enter');
}

async function keyAt(page, place: string, key: string) {
  await tabTo(page, page.getByRole('grid'));
  const [from] = (await page.evaluate(() => document.activeElement.ariaLabel)).split(',');
  const [right, down] = [place.charCodeAt(0) - from.charCodeAt(0), place.slice(1) - from.slice(1)];
  const arrows = [
    ...Array(Math.abs(right)).fill(right > 0 ? 'ArrowRight' : 'ArrowLeft'),
    ...Array(Math.abs(down)).fill(down > 0 ? 'ArrowDown' : 'ArrowUp'),
  ];
  for (const name of [...arrows, key]) await page.keyboard.press(name);
}

test('a game and its review', async ({ page }) => {
  await page.goto(SMALL);
  await keyAt(page, 'D1', 'f');
  await expect(page.locator(':focus')).toHaveAccessibleName('D1, flagged');
  await page.keyboard.press('h');
  await expect(heard(page)).toContainText(/[A-D][1-4]/);
  await keyAt(page, 'C4', 'Enter');
  await expect(heard(page)).toContainText('Boom');

  await pressOn(page, button(page, 'Find the mistake'));
  await expect(heard(page)).toContainText('C4');
  await keyAt(page, 'D4', 'Enter');
  await expect(heard(page)).toContainText('Found it');
  await page.keyboard.press('w');
  await expect(button(page, /^(Next|Done)$/)).toBeVisible();
  await expect(heard(page)).toContainText(/[A-D][1-4]/);
  await page.keyboard.press('Escape');
  const scrubBar = page.getByRole('slider');
  await tabTo(page, scrubBar);
  await page.keyboard.press('Home');
  await expectCell(page, 'D1, covered');
  await page.keyboard.press('.');
  await expectCell(page, 'D1, flagged');
  await expect(scrubBar).toHaveAttribute('aria-valuetext', /^Move 1 of 2/);
  await page.keyboard.press('p');
  await expect(scrubBar).toHaveAttribute('aria-valuetext', /^Move 2 of 2/);

  await pressOn(page, button(page, 'Back'));
  await button(page, 'Find the mistake').waitFor();
  await page.keyboard.press('u');
  await keyAt(page, 'C4', 'f');
  await keyAt(page, 'C3', 'Space');
  await expect(heard(page)).toContainText('You win');
  await page.keyboard.press('n');
  await expectState(page, 'ready');
});

test('a lesson, mastered and kept, and then the drill', async ({ page }) => {
  const press = (target) => pressOn(page, target);
  await page.goto('./');
  await press(page.getByRole('navigation').getByRole('link', { name: 'Train' }));
  const lesson = page.locator('ol a[href="#/train/all-mines"]');
  await press(lesson);
  for (let run = 1; run <= 5; run++) {
    await reachAPuzzle(page, press);
    await flagTheSureMines(page, (place) => keyAt(page, place, 'f'));
    await expect(heard(page)).toContainText(run < 5 ? 'Right' : 'Mastered');
    await expect(page.getByRole('img', { name: `${run} of 5 in a row` })).toBeVisible();
  }
  await page.reload();
  await press(button(page, 'Back'));
  await expect(lesson).toContainText('Mastered');
  await press(page.getByRole('link', { name: 'Drill' }));
  await reachAPuzzle(page, press);
  await flagTheSureMines(page, (place) => keyAt(page, place, 'f'));
  const log = await storedLog(page);
  expect(log.map(({ right, drill }) => [right, drill])).toEqual([
    ...Array(5).fill([true, false]),
    [true, true],
  ]);
});
