// What the trainer reads from the log, and its cache of that.

import { answers } from './answers';
import { expect, test } from './fixtures';
import { file, HEADER, importFiles, inDatabase, openGamesWith, report } from './log';
import { button, dig, expectState, storedGame, storedLog, visit } from './player';

const NOW = Date.UTC(2026, 5, 1);
const DAY_MS = 24 * 3600 * 1000;
const logOf = (lines: string[]) => [HEADER, ...lines].join('\n');

test('the cache says what the log says, after older answers and a clock set back', async ({
  page,
}) => {
  const read = async () => {
    await page.goto('./#/train');
    await page.getByRole('list', { name: 'Skills' }).waitFor();
    return page.getByRole('main').innerText();
  };
  const expectAsRead = async (rows: number) => {
    const cached = await read();
    const cache = async () => (await inDatabase(page, 'kept')).find((kept) => kept.last);
    const before = await cache();
    expect(before.count).toBe(rows);
    await inDatabase(page, 'kept', { ...before, text: 'damaged' }, 'learner');
    await page.reload();
    expect(await read()).toEqual(cached);
    expect(await cache()).toEqual(before);
    return cached;
  };
  const add = async (lines: string[]) => {
    await visit(page, 'Games');
    await importFiles(page, file('more.jsonl', logOf(lines)));
    await expect(report(page)).toContainText(`Added ${lines.length} answers`);
  };
  await page.clock.setFixedTime(NOW);
  await openGamesWith(page, logOf(answers(300, NOW - 20 * DAY_MS)));
  const first = await read();
  await add(answers(30, NOW - 5 * DAY_MS, 'later'));
  await read();
  await add(answers(40, NOW - 10 * DAY_MS, 'between'));
  const all = await expectAsRead(370);
  expect(all).not.toEqual(first);

  await page.clock.setFixedTime(NOW - 12 * DAY_MS);
  await visit(page, 'Games');
  const rating = /Rated puzzles\D*\d+/s;
  expect((await expectAsRead(300)).match(rating)[0]).toEqual(all.match(rating)[0]);
});

test('a game says where its hints were asked for, also after a reload', async ({ page }) => {
  await page.goto('./#/play?board=4x3:0,2,u900');
  await button(page, 'Hint').click();
  await expect.poll(() => storedGame(page)).toMatchObject({ hints: [1] });
  await page.reload();
  await dig(page, 'D1');
  await expectState(page, 'lost');
  expect(await storedLog(page)).toMatchObject([{ hints: [1] }]);
});
