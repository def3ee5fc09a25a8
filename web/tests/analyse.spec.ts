import { expect, PHONE, test } from './fixtures';
import { centreOf, handOn } from './hand';
import { drop, paste, report } from './log';
import {
  at,
  beginDealtGame,
  board,
  button,
  choose,
  dig,
  expectCell,
  names,
  notes,
  SMALL,
  seedTheDeals,
  storedGame,
  visit,
} from './player';

const title = (page) => notes(page).getByRole('heading');
const brush = (page, name: string) => page.getByRole('radio', { name, exact: true }).check();
const total = (page) => page.getByRole('spinbutton', { name: 'Mines in all' });
const expectAddress = (page, query: string) =>
  expect.poll(() => new URL(page.url()).hash).toBe(`#/analyse?${query}`);

test.beforeEach(({ context }) => seedTheDeals(context));

test('a mouse and a keyboard paint a position, mend it and ask why', async ({ page }) => {
  await page.goto('./');
  await visit(page, 'Analyse');
  await expect(notes(page)).toContainText('exact chance of a mine');
  await choose(page, 'Another size', '9×9');
  for (const [name, value] of Object.entries({ Width: '101', Height: '3', Mines: '2' })) {
    await page.getByLabel(name, { exact: true }).fill(value);
  }
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('100×100');
  await page.getByLabel('Width').fill('3');
  await page.keyboard.press('Enter');
  await expect(board(page)).toHaveAttribute('aria-colcount', '3');

  const [from, to] = [await centreOf(page, 0, 0), await centreOf(page, 2, 0)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
  await expectAddress(page, 'mines=2&rows=111/.../...');
  await expectCell(page, 'B2, covered, 100%, sure mine');
  await expectCell(page, 'A3, covered, 33%');
  await page.keyboard.press('Control+z');
  await expectAddress(page, 'mines=2&rows=.../.../...');
  await button(page, 'Redo').click();

  await at(page, 'B1').press('3');
  await expectCell(page, 'B1, 3, broken');
  await expect(notes(page)).toContainText('A 2 there would');
  await page.keyboard.press('2');
  await expectCell(page, 'B2, covered, 0%, safe');
  await total(page).fill('1');
  await expect(notes(page)).toContainText('needs at least 2 mines');
  await button(page, 'Raise the total').click();
  await expect(total(page)).toHaveValue('2');
  await at(page, 'B2').click({ button: 'right' });
  await expect(title(page)).toHaveText('1 wrong flag');

  await page.reload();
  await expectAddress(page, 'mines=2&rows=121/.F./...');
  await at(page, 'A2').click();
  await expect(title(page)).toHaveText('A2 is a mine');
  await page.keyboard.press('w');
  await expect(title(page)).toContainText('Why');
  while (await button(page, 'Next').isVisible()) await button(page, 'Next').press('Enter');
  await expectCell(page, 'A2, covered, sure mine');
  await button(page, 'Done').click();
  await expectCell(page, 'A3, covered, 0%, safe');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a finger paints; text, files and links open or say why not', async ({ page }) => {
    await page.goto('./#/analyse?mines=1&rows=../..');
    await brush(page, '1');
    await dig(page, 'A1');
    await expect(title(page)).toContainText('Best guess');
    await (await handOn(page)).touch(await centreOf(page, 1, 1), 400);
    await expectAddress(page, 'mines=1&rows=1./.F');
    await brush(page, 'Ask');
    await dig(page, 'B1');
    await expect(title(page)).toHaveText('B1: 33.33% risk');

    const before = await names(page);
    for (const [query, cause] of [
      ['mines=1&rows=1<b>', `row 1, cell 2: '<' is not a cell`],
      ['mines=many&rows=1.', 'whole number'],
      [`mines=1&rows=${'.'.repeat(101)}`, 'limit of 100x100'],
    ]) {
      await page.goto(`./#/analyse?${query}`);
      await expect(page.getByRole('alert')).toContainText(cause);
    }
    await paste(page, '1.\n1..');
    await expect(page.getByRole('alert')).toContainText('line 2');
    expect(await names(page)).toEqual(before);

    await paste(page, '{"lesson":"all-safe","rows":["1.1.."],"mines":2}');
    await expectCell(page, 'D1, covered, 0%, safe');
    await choose(page, 'Paste or copy');
    await expect(page.getByRole('textbox')).toHaveValue('5x1x2\n1.1..\n');
    await page.getByRole('textbox').fill('1 .\r\n. .');
    await button(page, 'Open').tap();
    await expect(notes(page)).toContainText('No mine total was given');
    await button(page, 'Undo').tap();
    await expectAddress(page, 'mines=2&rows=1.1..');

    await visit(page, 'Games');
    await drop(page, { 'cut.mine': '3x2x1\nH1H' });
    await expect(report(page)).toContainText('cut.mine: bad position: there are 1 rows');
    await drop(page, { 'whole.mine': '3x1x1\nH1H' });
    await expectAddress(page, 'mines=1&rows=.1.');
    await expectCell(page, 'C1, covered, 50%');
  });
});

test('a position that is too complex says so, and can be edited meanwhile', async ({ page }) => {
  const lattice = Array.from({ length: 60 }, (_, y) => (y % 2 ? '.2' : '..').repeat(30));
  await page.goto(`./#/analyse?mines=900&rows=${lattice.join('/')}`);
  await at(page, 'AE31').press('f');
  await expectCell(page, 'AE31, flagged');
  await expect(title(page)).toHaveText('Too complex', { timeout: 60_000 });
  await paste(page, '3x1x1\n1..');
  await expect(title(page)).toHaveText('1 safe cell');
});

test('the game in hand is stored as helped before its odds show, however it comes', async ({
  page,
}) => {
  // It reads the database in the very task in which the first odds show.
  const isStoredAtTheOdds = () =>
    page.evaluate(async () => {
      const opening = indexedDB.open('proteus-mines');
      await new Promise((done) => opening.addEventListener('success', done));
      globalThis.isStored = new Promise((done) => {
        new MutationObserver((_, observer) => {
          if (!document.querySelector('[aria-label*="%"]')) return;
          observer.disconnect();
          const read = opening.result.transaction('kept').objectStore('kept').get('state');
          read.onsuccess = () => done(JSON.parse(read.result.text).game.assisted);
        }).observe(document, { subtree: true, childList: true, attributes: true });
      });
    });
  const rowsOfTheGame = async () => {
    const signs = (await names(page)).map((name) => name.split(', ')[1]);
    const text = signs.map((sign) => ({ covered: '.', empty: '0' })[sign] ?? sign).join('');
    return text.match(/.{5}/g);
  };
  for (const [arrive, isHelp] of [
    [() => page.goto('./#/analyse?mines=5&rows=...../..3../...../...../.....'), false],
    [() => choose(page, 'Analyse'), true],
    [(rows) => page.goto(`./#/analyse?mines=6&rows=${rows.join('/')}`), true],
    [(rows) => paste(page, `5x5x5\n${rows.join('\n')}`), true],
  ]) {
    await page.goto('about:blank');
    await beginDealtGame(page);
    await expect.poll(async () => (await storedGame(page)).assisted).toBe(false);
    await isStoredAtTheOdds();
    await arrive(await rowsOfTheGame());
    expect(await page.evaluate(() => globalThis.isStored)).toBe(isHelp);
  }
  await expect(notes(page)).toContainText('counts as help');
  await visit(page, 'Play');
  await expect(notes(page)).toContainText('Assisted');
});

test('a lost game opens as it stood before the blast', async ({ page }) => {
  await page.goto(SMALL);
  await dig(page, 'C4');
  await button(page, 'Find the mistake').waitFor();
  await choose(page, 'Analyse');
  await expectCell(page, 'C4, covered, 100%, sure mine');
  await page.goBack();
  await expectCell(page, 'C4, mine, exploded');
});
