// Logs and files for the tests of Games and of storage.

import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect } from './fixtures';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url));

export const EXPORT = String(read('formats/src/log/tests/version-1.jsonl'));
export const STATE = String(read('formats/src/log/tests/version-1-state.json')).trim();
export const [HEADER, WON] = EXPORT.split('\n');
export const released = (name: string) => read(`core/tests/released_saves/567ab57/${name}`);
/** Mines at D1 and C4. Digging D2, D3 and D4 wins. */
export const BOARD = '4x4:0,0,u1002';

export function file(name: string, content: string | Buffer) {
  return { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
}

/** A lost game on `BOARD`. Another `seconds` makes it another game. */
export function rawvf(player: string, seconds = 1) {
  const head = `RawVF_Version: Rev6\nPlayer: ${player}\nWidth: 4\nHeight: 4\nMines: 2\n`;
  const events = `0.00 lc (8 8)\n0.00 lr (8 8)\n${seconds}.00 lc (56 8)\n${seconds}.00 lr (56 8)\n`;
  return `${head}Board:\n000*\n0000\n0000\n00*0\nEvents:\n${events}`;
}

const SIZES = { beginner: [9, 9, 10], intermediate: [16, 16, 40], expert: [30, 16, 99] };
const CAUSES = [
  'needless-guess',
  'mine',
  'needless-guess',
  'wrong-flag',
  'forfeited',
  'mine',
  'needless-guess',
];

/** An export of made-up games, an hour apart, by a player who gets better. */
export function lifetime(games: number, moves = 1) {
  const lines = Array.from({ length: games }, (_, at) => {
    const size = ['beginner', 'intermediate', 'beginner', 'expert', 'intermediate'][at % 5];
    const [width, height, mines] = SIZES[size];
    const bits = '1'
      .repeat(mines)
      .padStart(width * height, '0')
      .padEnd(Math.ceil((width * height) / 4) * 4, '0');
    const hex = bits.replace(/..../g, (digit) => Number.parseInt(digit, 2).toString(16));
    const luck = ((at * at * 7919 + at * 104729) % 1009) / 1009;
    const isWon = luck < 0.3 + (0.5 * at) / games;
    return JSON.stringify({
      ...JSON.parse(WON),
      key: `game-${at}`,
      date: new Date(Date.UTC(2025, 0, 1, at)).toISOString(),
      size,
      grade: null,
      id: `${width}x${height}:0,0,u${hex}`,
      outcome: isWon ? 'won' : 'lost',
      cause: isWon ? null : CAUSES[at % CAUSES.length],
      lesson: isWon ? null : 'reduction',
      time_ms: Math.round(mines * 2000 * (2 + luck - at / games)),
      solved_3bv: mines * 2,
      moves: Array.from({ length: moves }, (_, step) => [step * 400, 'dig', 0, 0]),
    });
  });
  return [HEADER, ...lines].join('\n');
}

export async function importFiles(page: Page, ...files: ReturnType<typeof file>[]) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Import' }).click();
  await (await chooser).setFiles(files);
}

/** Drops files that are made in the page, each of its text and then `padding` spaces. */
export async function drop(page: Page, files: Record<string, string>, padding = 0) {
  const dataTransfer = await page.evaluateHandle(
    ([files, padding]) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) {
        transfer.items.add(new File([text, ' '.repeat(padding)], name));
      }
      return transfer;
    },
    [files, padding],
  );
  await page.getByRole('navigation').dispatchEvent('drop', { dataTransfer });
}

/** As the browser does at Ctrl+V, with no clipboard for tests to share. */
export function paste(page: Page, text: string) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', text);
    const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true });
    document.body.dispatchEvent(event);
  }, text);
}

export const report = (page: Page) => page.getByRole('region', { name: 'Import' });
export const history = (page: Page) =>
  page.getByRole('list', { name: 'History' }).getByRole('link');

export async function openGamesWith(page: Page, text: string) {
  await page.goto('./#/games');
  await importFiles(page, file('games.jsonl', text));
  await expect(report(page)).toContainText('Added');
}

export async function exported(page: Page) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  return readFileSync(await (await download).path(), 'utf8');
}

/** Puts a value into the database behind the app's back, or without one gives all of a store. */
export function inDatabase(page: Page, store: string, value?: unknown, key?: string) {
  return page.evaluate(
    ([store, value, key]) =>
      new Promise((done) => {
        indexedDB.open('proteus-mines').onsuccess = ({ target: { result: database } }) => {
          const transaction = database.transaction(store, 'readwrite');
          const rows = transaction.objectStore(store);
          const request = value === undefined ? rows.getAll() : rows.put(value, key);
          transaction.oncomplete = () => done(request.result);
          database.close();
        };
      }),
    [store, value, key],
  );
}

/** Keeps every write waiting, as a slow disk does. Gives the function that lets them go. */
export async function holdTheDatabase(page) {
  await page.evaluate(
    () =>
      new Promise((held) => {
        globalThis.isHeld = true;
        indexedDB.open('proteus-mines').onsuccess = ({ target: { result: database } }) => {
          const kept = database.transaction(['kept', 'log'], 'readwrite').objectStore('kept');
          const spin = () => {
            held();
            if (globalThis.isHeld) kept.count().onsuccess = spin;
          };
          kept.count().onsuccess = spin;
        };
      }),
  );
  return () => page.evaluate(() => delete globalThis.isHeld);
}
