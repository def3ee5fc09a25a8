import { readFileSync } from 'node:fs';
import { expect, expectAccessible, PHONE, test } from './fixtures';
import {
  BOARD,
  drop,
  EXPORT,
  exported,
  file,
  HEADER,
  history,
  importFiles,
  rawvf,
  released,
  report,
} from './log';

test('nothing of Games is fetched until a file comes, and a lone one opens', async ({
  page,
  context,
}) => {
  const fetched = [];
  context.on('request', (request) => fetched.push(request.url()));
  await page.goto('./');
  await expect(page.getByRole('navigation')).toBeVisible();
  expect(fetched.join()).not.toMatch(/library|worker|games|open-/);

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((id) => navigator.clipboard.writeText(`Game ID: ${id}\n`), BOARD);
  await page.keyboard.press('ControlOrMeta+V');
  await expect(page.getByRole('gridcell')).toHaveCount(16);
  await drop(page, { 'ann.rawvf': rawvf('Ann') });
  await expect(page).toHaveURL(/#\/games\/review\/\w+$/);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('many files open at once, bad ones are named, and replays never count', async ({ page }) => {
    await page.goto('./#/games');
    // Written by `mines-recorders`.
    const gbk = readFileSync(new URL('name-in-gbk.rmv', import.meta.url));
    await importFiles(
      page,
      file('a.rawvf', rawvf('<img src=x>')),
      file('b.rmv', gbk),
      file('copy of a.rawvf', rawvf('<img src=x>')),
      file('boards.txt', `${BOARD}\n4x4:0,0,u0003\n`),
      file('<b>.txt', 'Dear Ann,'),
      file('wide.id', `101x4:u${'0'.repeat(100)}1`),
    );
    await expect(report(page)).toContainText('Added 2 replays. 1 was here already.');
    await expect(report(page).getByRole('listitem')).toContainText([
      '<b>.txt: unknown format',
      'wide.id: the board is 101x4, beyond the limit of 100x100',
      'boards.txt, line 1',
      'boards.txt, line 2',
    ]);
    await expect(history(page)).toContainText(['王', '<img src=x>']);
    await expectAccessible(page);
    await page.getByRole('radio', { name: 'Played' }).tap();
    await expect(page.getByText('Finish a game in Play')).toBeVisible();
    await expect(page.getByRole('definition')).toHaveCount(0);
  });
});

test('a bad file changes nothing, until its sound part is asked for', async ({ page }) => {
  await page.goto('./#/games');
  await importFiles(page, file('new.jsonl', EXPORT.replace('"version":1', '"version":2')));
  await expect(report(page)).toContainText('new.jsonl: it is from a newer version');
  await drop(page, { 'huge.rawvf': 'x' }, 64 << 20);
  await expect(report(page)).toContainText('larger than the limit of 64 MiB');
  await importFiles(page, file('saves.bin', 'not saves'));
  await expect(report(page)).toContainText("saves.bin: this is not a file of this game's saves");
  await importFiles(page, file('cut.jsonl', EXPORT.slice(0, -20)));
  await expect(report(page)).toContainText('Nothing was added.cut.jsonl, line 9: it is cut off');
  expect(await exported(page)).toBe(`${HEADER}\n`);
  await page.getByRole('button', { name: 'Add 7 readable entries' }).click();
  await expect(report(page)).toContainText('Added 5 games, 1 replay and 1 answer to a puzzle.');
});

test('a cancelled import adds nothing, and the next one works', async ({ page }) => {
  await page.goto('./#/games');
  await expect(page.getByText('No games yet')).toBeVisible();
  const many = Array.from({ length: 2000 }, (_, at) => [`${at}.rawvf`, rawvf('Ann', at + 1)]);
  await drop(page, Object.fromEntries(many));
  await expect(page.getByRole('progressbar')).toHaveAttribute('value', /0\./);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await importFiles(page, file('games.jsonl', EXPORT));
  await expect(report(page)).toContainText('Added');
  expect((await exported(page)).length).toBe(EXPORT.length);
});

test("a handheld's history comes along once, from either of its files", async ({ page }) => {
  await page.goto('./#/games');
  const games = JSON.parse(String(released('history.json')));
  await importFiles(page, file('MINES (1).SAV', released('MINES.SAV')));
  await expect(report(page)).toContainText(`Added ${games.length} games and a handheld's lessons.`);
  await expect(history(page).first()).toHaveAttribute('href', `#/play?board=${games.at(-1).id}`);
  await importFiles(page, file('saves (1).bin', released('saves.bin')));
  await expect(report(page)).toContainText('Nothing new');
  const [, ...lines] = (await exported(page)).trim().split('\n');
  expect(lines.slice(0, -1).map((line) => JSON.parse(line))).toMatchObject(games);
});

test('a failed download of the worker is named', async ({ page, context }) => {
  await context.route(/library.*wasm/, (route) => route.abort());
  await page.goto('./#/games');
  await expect(page.getByRole('alert')).toContainText('The download failed');
});
