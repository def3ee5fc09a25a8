// What a player does with the real app, by its roles and labels.

import type { BrowserContext, Page } from '@playwright/test';
import { expect, PHONE } from './fixtures';
import { inDatabase } from './log';

export const DEVICES = Object.entries({ desktop: {}, phone: PHONE });

/**
 * . . 1 *    Only D1 to D4 and C4 start covered. B4 proves C4 a mine, and then C3 proves
 * . . 1 1    D2, D3 and D4 safe.
 * . 1 1 1
 * . 1 * 1
 */
export const SMALL = './#/play?board=4x4:0,0,u1002';
/** A dealt game, which can set records, and takes few digs. */
export const DEALT = './#/play?size=5x5n5';

export const board = (page: Page) => page.getByRole('grid', { name: 'Board', exact: true });
export const at = (page: Page, place: string) =>
  page.locator(`[role=gridcell][aria-label^="${place},"]`);
export const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });
export const mainAction = (page: Page) => page.locator('.actions .primary');
export const notes = (page: Page) => page.getByRole('region', { name: 'Notes' });
/** What a screen reader was last given to say. */
export const heard = (page: Page) => page.locator('.shell > [aria-live]');

export const placeOf = (x: number, y: number) =>
  `${x < 26 ? '' : String.fromCharCode(64 + Math.floor(x / 26))}${String.fromCharCode(65 + (x % 26))}${y + 1}`;

export function expectState(page: Page, state: string | RegExp) {
  return expect(board(page)).toHaveAttribute('data-state', state);
}

export function expectCell(page: Page, name: string) {
  return expect(at(page, name.split(',')[0])).toHaveAccessibleName(name);
}

export async function names(page: Page): Promise<string[]> {
  await board(page).waitFor();
  return page.locator('[role=gridcell]').evaluateAll((cells) => cells.map((it) => it.ariaLabel));
}

/** By a finger on a phone, and otherwise by the mouse. */
export async function dig(page: Page, ...places: string[]) {
  for (const place of places) {
    const { x, y, hasTouch } = await at(page, place).evaluate((cell) => {
      const { left, top, width, height } = cell.getBoundingClientRect();
      return { x: left + width / 2, y: top + height / 2, hasTouch: navigator.maxTouchPoints > 0 };
    });
    if (!hasTouch) {
      await page.mouse.click(x, y);
      continue;
    }
    // With their own stamps, a busy machine cannot stretch the tap into a hold.
    const session = await page.context().newCDPSession(page);
    const timestamp = Date.now() / 1000;
    const send = (type, touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
    await Promise.all([send('touchStart', [{ x, y }]), send('touchEnd', [])]);
    await session.detach();
  }
}

export const flag = (page: Page, place: string) => at(page, place).press('f');

export async function choose(page: Page, item: string | RegExp, menu: string | RegExp = 'More') {
  await button(page, menu).click();
  await page.getByRole('menu').getByText(item).click();
}

export function visit(page: Page, name: string) {
  return page.getByRole('navigation').getByRole('link', { name }).click();
}

/** Playwright's pages are never hidden, so this tells the page what a browser would. */
export function setHidden(page: Page, hidden: boolean) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

/** The same boards on every run, and other boards and keys at each load of the page. */
export function seedTheDeals(context: BrowserContext, seed = 1) {
  return context.addInitScript((seed) => {
    const real = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (array) => {
      if (!(array instanceof BigUint64Array)) return real(array);
      localStorage.draws = Number(localStorage.draws ?? 0) + 1;
      return array.fill((BigInt(seed) << 40n) + (BigInt(localStorage.draws) << 20n));
    };
  }, seed);
}

export async function storedGame(page: Page) {
  const state = (await inDatabase(page, 'kept')).find((value) => value?.revision);
  return state && JSON.parse(state.text).game;
}

/** Waits until that is the last stored move. */
export async function expectStored(page: Page, kind: string, place: string) {
  await expect(async () => {
    const [, last, x, y] = (await storedGame(page)).moves.at(-1);
    expect([last, placeOf(x, y)]).toEqual([kind, place]);
  }).toPass({ timeout: 15_000 });
}

/** Oldest first. */
export async function storedLog(page: Page) {
  const rows = await inDatabase(page, 'log');
  return rows.sort((a, b) => a.time - b.time).map(({ line }) => JSON.parse(line));
}

/** The places of the mines of an ID that is not masked. */
export function minesOf(id: string): string[] {
  const [, width, hex] = /^(\d+)x.*u([\da-f]+)$/.exec(id);
  const bits = [...hex].flatMap((digit) => [8, 4, 2, 1].map((bit) => parseInt(digit, 16) & bit));
  return bits.flatMap((bit, index) =>
    bit ? placeOf(index % width, Math.floor(index / width)) : [],
  );
}

export async function beginDealtGame(page: Page) {
  await page.goto(DEALT);
  await expect(board(page)).toHaveAttribute('aria-colcount', '5');
  await dig(page, 'A1');
  await expectState(page, 'playing');
  await expect.poll(async () => (await storedGame(page))?.id).toBeTruthy();
}

/** It looks the mines up in storage. */
export async function win(page: Page) {
  const mines = minesOf((await storedGame(page)).id);
  for (const name of await names(page)) {
    const [place, state] = name.split(', ');
    if (state === 'covered' && !mines.includes(place)) await at(page, place).press('Enter');
  }
  await expectState(page, 'won');
}

/** Each cell of the board in view, with its neighbours. */
export async function look(page: Page) {
  const cells = (await names(page)).map((name) => {
    const [place, state, ...more] = name.split(', ');
    return { place, state, more, x: place.charCodeAt(0), y: Number(place.slice(1)), around: [] };
  });
  for (const cell of cells) {
    const distance = ({ x, y }) => Math.max(Math.abs(x - cell.x), Math.abs(y - cell.y));
    cell.around = cells.filter((other) => distance(other) === 1);
  }
  return cells;
}

/** What single numbers prove, taking the flags on trust. */
export function singles(cells) {
  const found = { safe: [], mines: [], chords: [] };
  for (const { place, state, around } of cells.filter((cell) => Number(cell.state) > 0)) {
    const covered = around.filter((cell) => cell.state === 'covered').map((cell) => cell.place);
    const lacking = state - around.filter((cell) => cell.state === 'flagged').length;
    if (lacking === 0) found.safe.push(...covered);
    if (lacking === 0 && covered.length > 0) found.chords.push(place);
    if (lacking === covered.length) found.mines.push(...covered);
  }
  return found;
}

/** Goes past whatever a lesson says before its puzzles. */
export async function reachAPuzzle(page: Page, press = (button) => button.click()) {
  await page.locator('.actions button').first().waitFor();
  while (!(await button(page, 'Hint').isVisible())) {
    const onward = button(page, /^(Skip|Next puzzle|More)$/);
    await press((await onward.isVisible()) ? onward : mainAction(page));
  }
}

/** Solves a puzzle of the lesson `all-mines`. */
export async function flagTheSureMines(page: Page, flagOne = (place) => flag(page, place)) {
  for (const place of new Set(singles(await look(page)).mines)) await flagOne(place);
  await expect(notes(page).getByRole('heading')).toHaveText(/Right|Mastered/);
}
