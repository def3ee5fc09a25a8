// A made-up board whose mines the test knows, of any size.

import type { Page } from '@playwright/test';
import { dice } from './dice';
import { inDatabase } from './log';
import { expectState, expectStored } from './player';

/** Its top left corner is an opening. */
export function field(width: number, height: number, total: number, seed = 1) {
  const { uniform } = dice(seed * 7919);
  const cells = Array.from({ length: width * height }, (_, index) => index);
  const xy = (index: number) => [index % width, Math.floor(index / width)];
  const around = (index: number) => {
    const [x, y] = xy(index);
    const near = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [x + right, y + down]));
    const onBoard = near.filter(([x, y]) => x >= 0 && y >= 0 && x < width && y < height);
    return onBoard.map(([x, y]) => y * width + x);
  };
  const mines = new Set<number>();
  while (mines.size < total) {
    const index = Math.floor(uniform() * cells.length);
    if (!around(0).includes(index)) mines.add(index);
  }
  const number = (index: number) => around(index).filter((near) => mines.has(near)).length;
  const bits = cells.map((index) => Number(mines.has(index))).join('');
  const hex = bits.replace(/.{1,4}/g, (four) => parseInt(four.padEnd(4, '0'), 2).toString(16));
  const open = new Set<number>();
  function dig(start: number) {
    const queue = new Set([start]);
    for (const index of queue) {
      if (!open.has(index) && number(index) === 0) around(index).forEach(queue.add, queue);
      open.add(index);
    }
  }
  dig(0);
  const rows = () => {
    const signs = cells.map((index) => (open.has(index) ? number(index) : '.')).join('');
    return signs.match(new RegExp(`.{${width}}`, 'g')).join('/');
  };
  return { cells, mines, open, xy, number, dig, rows, id: `${width}x${height}:0,0,u${hex}` };
}

/** Opens a game in which the first `count` cells have been dug or flagged, in reading order. */
export async function openLateGame(page: Page, board: ReturnType<typeof field>, count: number) {
  await page.goto(`./#/play?board=${board.id}`);
  await expectState(page, 'playing');
  await expectStored(page, 'dig', 'A1');
  // The app must not write meanwhile.
  await page.goto('./manifest.webmanifest');
  const stored = (await inDatabase(page, 'kept')).find((value) => value?.revision);
  const state = JSON.parse(stored.text);
  const { moves } = state.game;
  for (const index of board.cells.slice(0, count)) {
    if (board.open.has(index)) continue;
    moves.push([moves.length * 500, board.mines.has(index) ? 'flag' : 'dig', ...board.xy(index)]);
    if (!board.mines.has(index)) board.dig(index);
  }
  Object.assign(state.game, { started: true, own_clicks: moves.length, time_ms: moves.at(-1)[0] });
  await inDatabase(page, 'kept', { ...stored, text: JSON.stringify(state) }, 'state');
  await page.goto('./');
  await expectState(page, 'playing');
  return moves.length;
}
