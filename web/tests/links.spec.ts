// The links, roles and names that other programs rely on.

import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures';
import { cell } from './hand';
import {
  beginDealtGame,
  board,
  button,
  choose,
  dig,
  expectCell,
  expectState,
  expectStored,
  flag,
  minesOf,
  names,
  notes,
  SMALL,
  seedTheDeals,
  storedGame,
  storedLog,
  visit,
} from './player';

test.beforeEach(({ context }) => seedTheDeals(context));

test('a board opens at its start cell, and a reload goes on with it', async ({ page }) => {
  await page.goto(SMALL);
  await expect(cell(page, 0, 0)).toHaveAccessibleName('A1, empty');
  await expect(cell(page, 2, 1)).toHaveAccessibleName('C2, 1');
  await flag(page, 'D1');
  await dig(page, 'D2');
  await expectStored(page, 'dig', 'D2');
  await page.reload();
  await expectCell(page, 'D1, flagged');
  await expectCell(page, 'D2, 1');
  await dig(page, 'D3', 'D4');
  await expectState(page, 'won');
  await page.reload();
  await expectState(page, 'won');
  await button(page, 'New game').click();
  await expect(page).toHaveURL(/#\/play$/);
  expect(await storedLog(page)).toMatchObject([{ outcome: 'won', for_records: false }]);
});

test('a game number deals what `mines generate` does', async ({ page }) => {
  const file = new URL('../../simulator/tests/commands/numbered.txt', import.meta.url);
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  expect(lines.length).toBeGreaterThan(4);
  for (const [size, number, id] of lines.map((line) => line.split(' '))) {
    await page.goto(`./#/play?size=${size}&number=${number}`);
    await page.getByRole('gridcell', { name: 'start here' }).press('Enter');
    const [, shape, x, y, mines] = /(.*):(\d+),(\d+),(.*)/.exec(id);
    const dealt = { id: `${shape}:${mines}`, start: [Number(x), Number(y)] };
    await expect.poll(() => storedGame(page)).toMatchObject(dealt);
  }
});

test('a shared link gives a friend the same board', async ({ page, browser }) => {
  await beginDealtGame(page);
  await choose(page, 'Share this board');
  const link = await notes(page).getByRole('textbox').inputValue();
  const friend = await browser.newPage();
  await friend.goto(link);
  expect(await names(friend)).toEqual(await names(page));
  const mines = minesOf((await storedGame(page)).id);
  await expect.poll(async () => minesOf((await storedGame(friend)).id)).toEqual(mines);
  await friend.close();
});

test('a bad link names its cause, as text, and changes nothing', async ({ page }) => {
  await beginDealtGame(page);
  const before = await names(page);
  for (const [query, cause] of [
    ['board=', /cannot be opened/],
    ['board=<img src=x>', /cannot be opened/],
    ['board=4x4:0,0,u1', /cannot be opened/],
    ['board=4x4:9,9,u1002', /start/],
    ['board=4x4:3,0,u1002', /mine/],
    [`board=101x4:0,0,u${'0'.repeat(100)}1`, /100×100/],
    ['board=300x300:0,0,u1', /100×100/],
    ['board=99999999999x9:0,0,u1', /cannot be opened/],
    ['size=<b>huge&number=1', /size/],
    ['size=31x101n9&number=1', /100×100/],
    ['size=99999x99999n9', /100×100/],
    ['size=3x3n9', /mine/],
    ['size=easy&number=-1', /whole number/],
    ['size=easy&number=99999999999999999999', /whole number/],
    ['number=%E0%A4%A', /whole number/],
    ['number=5', /size/],
  ]) {
    await page.goto(`./#/play?${query}`);
    await expect(page.getByRole('alert'), query).toContainText(cause);
    await expect(page.locator('main img, main b')).toHaveCount(0);
    expect(await names(page)).toEqual(before);
    await page.goBack();
    await expect(page.getByRole('alert')).toHaveCount(0);
    await visit(page, 'Play');
  }
  for (const [path, cause] of [
    ['train/<b>', /No such lesson/],
    ['play/review', /No game has just ended/],
    ['games/review/nothing', /no such game/],
  ]) {
    await page.goto(`./#/${path}`);
    await expect(page.getByRole('main')).toContainText(cause);
    await expect(board(page)).toHaveCount(0);
  }
  await visit(page, 'Play');
  expect(await names(page)).toEqual(before);
  expect(await storedLog(page)).toEqual([]);
});

test('odd boards that a link may name can be played to their end', async ({ page }) => {
  await page.goto('./#/play?board=3x1:0,0,u2');
  await expectState(page, 'won');
  await page.goto('./#/play?size=2x2n3');
  await dig(page, 'A1');
  await expect(notes(page).getByRole('heading')).toBeVisible();
  await page.goto(`./#/play?board=30x20:29,19,u${'a'.repeat(8)}${'0'.repeat(142)}`);
  await expectCell(page, 'AD20, empty');
  await dig(page, 'A1');
  await choose(page, 'Review');
  await expect(page.getByRole('slider')).toBeVisible();
});
