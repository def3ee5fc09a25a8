import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { cell } from './hand';
import {
  BOARD,
  EXPORT,
  exported,
  file,
  history,
  importFiles,
  inDatabase,
  openGamesWith,
  report,
  STATE,
} from './log';

const board = (page: Page) => page.getByRole('grid', { name: 'Board' });

async function dig(page: Page, x: number, y: number) {
  await cell(page, x, y).focus();
  await page.keyboard.press('Enter');
  await expect(cell(page, x, y)).not.toHaveAccessibleName(/covered/);
}

async function begin(page: Page) {
  await page.goto(`./#/play?board=${BOARD}`);
  await expect(page.getByRole('gridcell')).toHaveCount(16);
  await dig(page, 3, 1);
}

async function lose(page: Page) {
  await dig(page, 3, 0);
  await expect(board(page)).toHaveAttribute('data-state', 'lost');
}

async function toGames(page: Page) {
  await page.getByRole('navigation').getByRole('link', { name: 'Games' }).click();
}

async function storedMoves(page: Page) {
  const kept = await inDatabase(page, 'kept');
  return JSON.parse(kept.find((value) => value.revision)?.text ?? '{}').game?.moves.length;
}

test('a result is stored, asks for lasting storage, and saves as a replay', async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => {
      globalThis.wasAsked = true;
    };
  });
  await begin(page);
  expect(await page.evaluate(() => globalThis.wasAsked)).toBeUndefined();
  await lose(page);
  expect(await inDatabase(page, 'log')).toHaveLength(1);
  expect(await page.evaluate(() => globalThis.wasAsked)).toBe(true);
  await page.reload();
  await toGames(page);
  await expect(history(page)).toContainText(['Lost: provable mine']);
  await history(page).click();

  const saved = [];
  for (const format of ['RAWVF', 'EVF']) {
    const started = page.waitForEvent('download');
    await page.getByRole('button', { name: 'More' }).click();
    await page.getByRole('menuitem', { name: `Save as ${format}` }).click();
    const download = await started;
    saved.push(file(download.suggestedFilename(), readFileSync(await download.path())));
  }
  expect(saved[1].name).toMatch(/^20.*-4x4n2-lost\.evf$/);
  await page.goBack();
  await importFiles(page, ...saved);
  await expect(report(page)).toContainText('Added 1 replay. 1 was here already.');
});

test('a tab that missed a change overwrites nothing, and a game counts once', async ({
  page,
  context,
}) => {
  await begin(page);
  await expect.poll(() => storedMoves(page)).toBe(2);
  const deaf = await context.newPage();
  await deaf.addInitScript(() => delete globalThis.BroadcastChannel);
  await deaf.goto('./');
  await expect(cell(deaf, 3, 1)).toHaveAccessibleName(/D2, 1/);
  await dig(page, 3, 2);
  await dig(page, 3, 3);
  await expect(board(page)).toHaveAttribute('data-state', 'won');

  await cell(deaf, 3, 0).focus();
  await deaf.keyboard.press('Enter');
  await expect(board(deaf)).toHaveAttribute('data-state', /won|paused/);
  await toGames(deaf);
  await expect(history(deaf)).toContainText(['Won']);
  await expect(deaf.getByRole('definition').first()).toHaveText('1');
  expect(await storedMoves(page)).toBe(4);
});

test('with storage refused, play goes on and Export has the games', async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('denied', 'SecurityError');
    };
  });
  await begin(page);
  await lose(page);
  await expect(page.getByRole('alert')).toContainText('This browser refuses storage');
  await toGames(page);
  await expect(history(page)).toHaveCount(1);
  await importFiles(page, file('games.jsonl', EXPORT));
  await expect(history(page)).toHaveCount(6);
  expect((await exported(page)).trim().split('\n')).toHaveLength(10);
});

test('what full storage refused goes with the next write that works', async ({ page }) => {
  await begin(page);
  await page.evaluate(() => {
    const { add } = IDBObjectStore.prototype;
    globalThis.freeSpace = () => Object.assign(IDBObjectStore.prototype, { add });
    IDBObjectStore.prototype.add = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await lose(page);
  await expect(page.getByRole('alert')).toContainText('storage is full');
  // The result and the finished game are stored together, or neither is.
  expect(await storedMoves(page)).toBe(2);
  await toGames(page);
  await importFiles(page, file('games.jsonl', EXPORT));
  await expect(report(page)).toContainText('Nothing was added');
  await expect(history(page)).toHaveCount(1);

  await page.evaluate(() => globalThis.freeSpace());
  await begin(page);
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect(await inDatabase(page, 'log')).toHaveLength(1);
});

test('a state of version 1 opens, a newer one is left alone, a damaged one set aside', async ({
  page,
}) => {
  async function reloadWith(text: string, revision: number) {
    await page.goto('./#/settings');
    await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible();
    await inDatabase(page, 'kept', { revision, text }, 'state');
    await page.goto('about:blank');
    await page.goto('./');
  }
  await reloadWith(STATE, 100);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  const newer = STATE.replace('"version":1', '"version":2');
  await reloadWith(newer, 200);
  await expect(page.getByRole('alert')).toContainText('saved by a newer version');
  await begin(page);
  await lose(page);
  expect(await inDatabase(page, 'kept')).toContainEqual({ revision: 200, text: newer });
  expect(await inDatabase(page, 'log')).toHaveLength(1);

  await reloadWith(STATE.slice(0, 99), 300);
  await expect(page.getByRole('alert')).toContainText('were damaged');
  await begin(page);
  await expect
    .poll(() => inDatabase(page, 'kept'))
    .toContainEqual(expect.objectContaining({ text: expect.stringContaining('"dig",3,1') }));
  expect(await inDatabase(page, 'kept')).toContainEqual({
    revision: 300,
    text: STATE.slice(0, 99),
  });
});

test('a damaged entry is kept and named, and a damaged summary is worked out again', async ({
  page,
}) => {
  await openGamesWith(page, EXPORT);
  const lost = (await inDatabase(page, 'log')).find(({ key }) => key === 'lost');
  await inDatabase(page, 'log', { ...lost, line: lost.line.slice(0, 80) });
  await page.reload();
  await expect(history(page)).toHaveCount(4);
  await expect(page.getByText('1 entry is damaged. It is kept')).toBeVisible();
  await expect(page.getByRole('definition').first()).toHaveText('3');
  expect(await exported(page)).toContain(`${lost.line.slice(0, 80)}\n`);

  await inDatabase(page, 'kept', '{"edition":1', 'summary');
  await page.reload();
  await expect(page.getByRole('definition').first()).toHaveText('3');
});
