import { expect, expectAccessible, PHONE, SMALL_PHONE, test } from './fixtures';
import {
  EXPORT,
  exported,
  file,
  HEADER,
  history,
  importFiles,
  lifetime,
  openGamesWith,
  report,
  WON,
} from './log';

for (const [name, device] of Object.entries({ desktop: {}, phone: SMALL_PHONE })) {
  test.describe(`on a ${name}`, () => {
    test.use(device);

    test('Games says what will be there, and then shows a lifetime', async ({ page }) => {
      await page.goto('./#/games');
      await expect(page.getByText('Every game that you finish is kept here')).toBeVisible();
      if (name === 'phone') await expectAccessible(page);

      const text = lifetime(120);
      await importFiles(page, file('games.jsonl', text));
      await expect(report(page)).toHaveText('Added 120 games.');
      const games = text
        .split('\n')
        .slice(1)
        .map((line) => JSON.parse(line));
      const wins = games.filter(({ outcome }) => outcome === 'won').length;
      const headline = page.getByRole('definition');
      await expect(headline).toContainText(['120', `${Math.floor((wins * 100) / 120)}%`]);
      await expect(history(page).first()).toHaveAttribute('href', '#/games/review/game-119');
      expect(await page.locator('main').evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
      await expectAccessible(page);

      await page.getByRole('radio', { name: 'Expert' }).check();
      await page.getByRole('radio', { name: 'Won' }).check();
      const expert = games.filter(({ size, outcome }) => size === 'expert' && outcome === 'won');
      await expect(history(page).first()).toHaveAttribute(
        'href',
        `#/games/review/${expert.at(-1).key}`,
      );
      const [fastest] = expert.toSorted((one, other) => one.time_ms - other.time_ms);
      await expect(page.getByRole('table').getByRole('link')).toHaveAttribute(
        'href',
        `#/games/review/${fastest.key}`,
      );
    });
  });
}

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the list grows, and Back from a review finds it as it was', async ({ page }) => {
    await openGamesWith(page, lifetime(20));
    await expect(history(page)).toHaveCount(5);
    await page.getByRole('radio', { name: 'Beginner' }).tap();
    await expect(history(page).first()).toContainText('Beginner');
    await page.getByRole('button', { name: 'Show more' }).tap();
    await expect(history(page)).toHaveCount(8);
    await history(page).last().tap();
    await expect(page.getByRole('grid')).toBeVisible();
    await page.goBack();
    await expect(history(page)).toHaveCount(8);
    await expect(history(page).last()).toBeInViewport();
    await page.getByRole('radio', { name: 'Practice' }).tap();
    await expect(page.getByText('Retry a board or take back a move')).toBeVisible();
  });
});

test('an export comes back whole, with what a later version added, and only once', async ({
  page,
}) => {
  const later = [
    WON.replace('"won"', '"path"').replace('{', '{"pointer": [[0, 1.50]],'),
    WON.replace('"won"', '"ranked"').replace('no-guess', 'one-guess'),
    '{"type":"storm","key":"storm","date":"2027-01-01T00:00:00+02:00","best":31}',
  ];
  const text = `${EXPORT}${later.join('\n')}\n`;
  await openGamesWith(page, text);
  await expect(report(page)).toContainText(
    "Added 6 games, 1 replay, 1 answer to a puzzle, 2 entries from a newer version and a handheld's lessons.",
  );
  await expect(page.getByText('2 entries are from a newer version')).toBeVisible();
  await expect(page.getByRole('definition').first()).toHaveText('5');

  const again = await exported(page);
  expect(again.split('\n')[0]).toBe(HEADER);
  expect(again.split('\n').sort()).toEqual(text.split('\n').sort());
  // As Notepad may save it.
  const utf16 = Buffer.from(`\uFEFF${again.replaceAll('\n', '\r\n')}`, 'utf16le');
  await importFiles(page, file('again.txt', utf16));
  await expect(report(page)).toHaveText('Nothing new: it was all here already.');
  expect(await exported(page)).toBe(again);
});

test('two logs merge in the order of their dates, and another tab follows', async ({
  page,
  context,
}) => {
  const [, ...lines] = lifetime(30).split('\n');
  const half = (rest) => [HEADER, ...lines.filter((_, at) => at % 2 === rest)].join('\n');
  await openGamesWith(page, half(1));
  const other = await context.newPage();
  await other.goto('./#/games');
  await expect(other.getByRole('definition').first()).toHaveText('15');
  await importFiles(page, file('older.jsonl', half(0)));

  const streaks = {};
  let best = 0;
  for (const { size, outcome } of lines.map((line) => JSON.parse(line))) {
    streaks[size] = outcome === 'won' ? (streaks[size] ?? 0) + 1 : 0;
    best = Math.max(best, streaks[size]);
  }
  await expect(other.getByRole('definition')).toHaveText(['30', /%/, String(best)]);
});

test('opening Games reads a few rows of a long log', async ({ page }) => {
  await openGamesWith(page, lifetime(300));
  await page.addInitScript(() => {
    globalThis.reads = [];
    const spied = [
      [IDBCursor, 'continue'],
      [IDBIndex, 'getAll'],
      [IDBObjectStore, 'getAll'],
    ];
    for (const [{ prototype }, name] of spied) {
      const real = prototype[name];
      prototype[name] = function (...parameters) {
        globalThis.reads.push(name);
        return real.apply(this, parameters);
      };
    }
  });
  await page.reload();
  await expect(history(page)).toHaveCount(14);
  expect(await page.evaluate(() => globalThis.reads)).toEqual(Array(15).fill('continue'));
});
