// Works a puzzle out from the names of its cells, by search, with nothing of the app's own solver.

import type { Page } from '@playwright/test';
import { expect } from './fixtures';
import { at, dig, heard, look, notes } from './player';

/** Whether the mines can lie so that this cell is one, or is not. */
function canBe(cells, total: number, cell, isMine: boolean): boolean {
  const isOpen = ({ state }) => state !== 'covered' && state !== 'flagged';
  const covered = cells.filter((it) => !isOpen(it));
  const edge = new Set([cell]);
  const grow = () => {
    for (const it of edge) {
      const near = it.around.filter(isOpen).flatMap((number) => number.around);
      for (const other of near) if (!isOpen(other)) edge.add(other);
    }
  };
  // Neighbours come together, so that a dead end shows early.
  for (const it of [cell, ...covered.filter(({ around }) => around.some(isOpen))]) {
    edge.add(it);
    grow();
  }
  const [order, laid] = [[...edge], new Map()];
  const fits = ({ state, around }) => {
    const wanted = Number(state) || 0;
    const mines = around.filter((it) => laid.get(it)).length;
    const free = around.filter((it) => !isOpen(it) && !laid.has(it)).length;
    return mines <= wanted && mines + free >= wanted;
  };
  const lay = (place: number, left: number) => {
    if (left < 0 || left > covered.length - place) return false;
    if (place === order.length) return true;
    const it = order[place];
    const isFound = (place === 0 ? [isMine] : [false, true]).some((mine) => {
      laid.set(it, mine);
      return it.around.filter(isOpen).every(fits) && lay(place + 1, left - Number(mine));
    });
    laid.delete(it);
    return isFound;
  };
  return lay(0, total);
}

/** The places that would answer the puzzle on show, and those that would be guesses. */
export async function workOut(page: Page) {
  const cells = await look(page);
  const counter = await page.getByRole('img', { name: 'Mines left' }).getAttribute('aria-label');
  const flags = cells.filter(({ state }) => state === 'flagged').length;
  const total = Number(counter.split(': ')[1]) + flags;
  const covered = cells.filter(({ state }) => state === 'covered');
  const never = (isMine) =>
    covered.filter((cell) => !canBe(cells, total, cell, isMine)).map(({ place }) => place);
  const [safe, mines] = [never(true), never(false)];
  const right = safe.length > 0 ? safe : mines;
  const wrong = covered.map(({ place }) => place).filter((place) => !right.includes(place));
  return { right, wrong };
}

export const verdict = (page: Page) => notes(page).getByRole('heading');

/** Thinks first, on the page's clock: a touch in a puzzle's first moment is taken for a stray one. */
export async function pick(page: Page, place: string) {
  await at(page, place).waitFor();
  await page.clock.fastForward(2000);
  await dig(page, place);
}

export async function answer(page: Page, rightly: boolean) {
  const { right, wrong } = await workOut(page);
  await pick(page, (rightly ? right : wrong)[0]);
  await expect(heard(page)).toContainText(rightly ? 'Right.' : 'Not quite.');
}
