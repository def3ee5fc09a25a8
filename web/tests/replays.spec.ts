// Replays in real time, the mouse's trail, and the figures for speed players.

import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './fixtures';
import { file, importFiles } from './log';
import {
  at,
  beginDealtGame,
  button,
  choose,
  DEVICES,
  dig,
  expectCell,
  expectState,
  expectStored,
  minesOf,
  names,
  notes,
  seedTheDeals,
  storedGame,
  storedLog,
  visit,
  win,
} from './player';

/** On the board of `SMALL`: a dig, a flag on D1, a chord on C2 that is held for a second, and D4. */
const REPLAY = `Width: 4\nHeight: 4\nMines: 2\nBoard:\n000*\n0000\n0000\n00*0\nEvents:
0.0 lc (8 8)\n0.0 lr (8 8)\n0.5 mv (24 8)\n1.0 rc (56 8)\n1.1 rr (56 8)\n1.5 mv (56 24)
2.0 lc (40 24)\n2.0 rc (40 24)\n3.0 lr (40 24)\n3.0 rr (40 24)\n7.9 mv (40 56)
8.0 lc (56 56)\n8.0 lr (56 56)\n`;

const counters = (page: Page) => notes(page).locator('.figures').first();

/** In a few long frames, since a short one costs as much. */
async function pass(page: Page, ms: number) {
  await page.clock.runFor(20);
  for (let left = ms; left > 0; left -= 450) await page.clock.fastForward(Math.min(left, 450));
  await page.clock.runFor(20);
}

/** The cell that the pointer's tip is on. */
function pointedAt(page: Page) {
  return page.locator('.replay-pointer').evaluate((pointer) => {
    const { left, top } = pointer.getBoundingClientRect();
    return document.elementFromPoint(left, top).ariaLabel.split(',')[0];
  });
}

function colourOf(page: Page, place: string) {
  return at(page, place).evaluate((cell) => {
    const canvas = document.querySelector<HTMLCanvasElement>('.board canvas');
    const [box, origin] = [cell, canvas].map((it) => it.getBoundingClientRect());
    const spot = [box.left - origin.left + box.width / 2, box.top - origin.top + box.height / 2];
    const [x, y] = spot.map((it) => it * devicePixelRatio);
    return String(canvas.getContext('2d').getImageData(x, y, 1, 1).data);
  });
}

for (const [device, options] of DEVICES) {
  test.describe(`on a ${device}`, () => {
    test.use(options);

    test('a replay plays at any speed, and a moment opens in Analyse', async ({ page }) => {
      await page.clock.install();
      await page.goto('./#/games');
      await importFiles(page, file('game.rawvf', REPLAY));
      await page.getByText('Figures for speed players').click();
      await expect(notes(page)).toContainText(/ZiNi.*?3.*Correctness.*?100%.*Path.*?8\.0/);
      if (device === 'phone') await expectAccessible(page);
      await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
      const covered = await colourOf(page, 'D3');

      await choose(page, '¼×', /^Speed/);
      await button(page, 'Play').click();
      await pass(page, 3000);
      await expect(page.getByRole('timer')).toHaveText(/^0:00\.7/);
      expect(await pointedAt(page)).toBe('B1');
      await expectCell(page, 'D1, covered');

      await choose(page, '1×', /^Speed/);
      await pass(page, 1750);
      await expectCell(page, 'D1, flagged');
      expect(await pointedAt(page)).toBe('C2');
      expect(await colourOf(page, 'D3'), 'the chord presses it').not.toBe(covered);
      await expect(counters(page)).toHaveText(/^Left1Right1Chords03BV1\/4/);

      await button(page, 'Step').click();
      await pass(page, 500);
      await expect(page.getByRole('timer')).toHaveText('0:03.00');
      await expect(counters(page)).toHaveText('Left1Right1Chords13BV3/43BV/s1.00');
      await choose(page, '8×', /^Speed/);
      await button(page, 'Play').click();
      await pass(page, 800);
      await expectState(page, 'won');
      await button(page, 'Play').waitFor();

      await page.clock.resume();
      await button(page, 'Step back').click();
      await choose(page, 'Analyse');
      await expect(page).toHaveURL(/#\/analyse\?mines=2&rows=001F\/0011\/0111\/01\.\.$/);
      await page.goBack();
      await expect(page.getByRole('slider')).toHaveValue('3');
      await page.goto(page.url().replace(/step=3/, 'click=1'));
      await expect(page.getByRole('slider')).toHaveValue('1');
    });
  });
}

test('a review jumps to a hesitation, and so does a link to its click', async ({ page }) => {
  // Single numbers do for most of these digs. The tenth needs a pattern, and takes 1.5 s more.
  const events = 'E2 C3 C4 B2 B3 B4 A1 B1 A3 A5 A6 E5 C6 D6 E6 F6'.split(' ').map((place, at) => {
    const pixel = [place.charCodeAt(0) - 65, place[1] - 1].map((it) => it * 16 + 8).join(' ');
    return `${(at * 0.3 + (at < 9 ? 0 : 1.5)).toFixed(1)} lr (${pixel})`;
  });
  const rows = ['00*000', '*0*000', '000000', '*00000', '00**0*', '000000'];
  const text = ['Width: 6', 'Height: 6', 'Mines: 7', 'Board:', ...rows, ...events].join('\n');
  await page.goto('./#/games');
  await importFiles(page, file('slow.rawvf', text));
  await button(page, 'Next hesitation').click();
  await expect(notes(page)).toContainText('A pause of 1.80 s');
  await expect(page.getByRole('slider')).toHaveValue('9');
  await expect(button(page, 'Next hesitation')).toBeDisabled();
  await page.goto(`${page.url()}?click=8`);
  await expect(page.getByRole('slider')).toHaveValue('8');
  await expect(notes(page)).not.toContainText('A pause');
  await page.goto(page.url().replace('click=8', 'click=9'));
  await expect(notes(page).getByRole('heading')).toHaveText('Hesitation');
  await button(page, 'Why').click();
  await expect(notes(page)).not.toContainText('A pause');
  await button(page, 'Close').click();
  await expect(notes(page).getByRole('heading')).toHaveText('Hesitation');
});

test('a game by mouse keeps its trail, and its record apart from one with flags', async ({
  page,
  context,
}) => {
  await seedTheDeals(context);
  await beginDealtGame(page);
  await expect(notes(page)).not.toContainText('Chords');
  await visit(page, 'Settings');
  await page.getByRole('radiogroup', { name: 'Live counters' }).getByLabel('On').check();
  await visit(page, 'Play');
  await dig(page, 'A1');
  await expectStored(page, 'chord', 'A1');
  await expect(counters(page)).toHaveText(/^Left1Right0Chords1Clicks\/s[\d.]+$/);
  expect((await storedGame(page)).pointer, 'a move stores no trail').toBeUndefined();

  await button(page, 'Pause').click();
  await expect.poll(async () => (await storedGame(page)).pointer).toBeTruthy();
  await page.reload();
  await expectState(page, 'playing');
  const mines = minesOf((await storedGame(page)).id);
  for (const place of (await names(page)).map((name) => name.slice(0, 2))) {
    const isCovered = (await at(page, place).getAttribute('aria-label')).endsWith('covered');
    if (isCovered && !mines.includes(place)) await dig(page, place);
  }
  await expectState(page, 'won');
  await button(page, 'Review').click();
  await expect(notes(page)).toContainText(/Path.*?\d\.\d.*No flags.*?Yes/);
  const download = page.waitForEvent('download');
  await choose(page, 'Save as RAWVF');
  expect(readFileSync(await (await download).path(), 'utf8')).toMatch(/\n[\d.]+ mv /);

  await page.goBack();
  await button(page, 'New game').click();
  await dig(page, 'A1');
  await expect.poll(async () => (await storedGame(page)).moves.length).toBe(1);
  await at(page, minesOf((await storedGame(page)).id)[0]).click({ button: 'right' });
  await win(page);
  const [without, flagged] = await storedLog(page);
  await visit(page, 'Games');
  await page.getByText('With flags and without').click();
  const records = page.locator('.styles').getByRole('link');
  await expect(records.first()).toHaveAttribute('href', new RegExp(flagged.key));
  await expect(records.last()).toHaveAttribute('href', new RegExp(without.key));
  await expect(page.getByRole('list', { name: 'History' })).toContainText(
    /No flagsNo.*No flagsYes/,
  );
  await expectAccessible(page);
});
