import { expect, test } from './fixtures';
import {
  at,
  beginDealtGame,
  board,
  button,
  choose,
  DEVICES,
  dig,
  expectCell,
  expectState,
  expectStored,
  flag,
  heard,
  mainAction,
  names,
  notes,
  SMALL,
  seedTheDeals,
  storedGame,
  storedLog,
  visit,
  win,
} from './player';

test.beforeEach(({ context }) => seedTheDeals(context));

const GIVES_IT_AWAY = /mine|safe|clue|%/;
const giveaways = async (page) => (await names(page)).filter((name) => GIVES_IT_AWAY.test(name));

for (const [name, device] of DEVICES) {
  test.describe(`on a ${name}`, () => {
    test.use(device);

    test('a visit opens on a board, and two quick taps at the first dig are harmless', async ({
      page,
    }) => {
      await page.goto('./');
      await expectState(page, 'ready');
      await expect(page.getByRole('gridcell')).toHaveCount(81);
      await expect(notes(page).getByRole('link')).toHaveAttribute('href', /^#\/train\/./);
      await dig(page, 'E5', 'E5');
      await expectCell(page, 'E5, empty');
      await expect.poll(async () => (await storedGame(page))?.moves.length).toBe(2);
      expect(await storedLog(page)).toEqual([]);
      expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
    });

    test('a win sets a record, and no word moves the board', async ({ page }) => {
      await beginDealtGame(page);
      const box = await board(page).boundingBox();
      await win(page);
      await expect(heard(page)).toContainText(/You win.*New best time/);
      await expect(mainAction(page)).toHaveText('New game');
      expect(await board(page).boundingBox()).toEqual(box);

      // The second tap lands on whatever has taken the button's place.
      const { x, y, width } = await mainAction(page).boundingBox();
      await page.mouse.dblclick(x + width - 20, y + 20);
      await expectState(page, 'ready');
      await expect(button(page, 'Odds')).toHaveAttribute('aria-pressed', 'false');
      expect(await storedGame(page)).toMatchObject({ size: '5x5n5', assisted: false });
      expect(await storedLog(page)).toMatchObject([{ outcome: 'won', for_records: true }]);
    });

    test('a hint climbs to its proof, and the odds are in the names', async ({ page }) => {
      await page.goto(SMALL);
      await expectCell(page, 'C4, covered');
      const box = await board(page).boundingBox();
      await button(page, 'Hint').click();
      await expect(page.getByRole('gridcell', { name: 'clue' }).first()).toBeVisible();
      await expect(page.getByRole('gridcell', { name: 'safe' })).toHaveCount(0);
      await button(page, 'Hint').click();
      await expect(page.getByRole('gridcell', { name: /^D[234], covered, safe/ })).not.toHaveCount(
        0,
      );
      await button(page, 'Why').click();
      while (await button(page, 'Next').isVisible()) await button(page, 'Next').click();
      expect(await board(page).boundingBox()).toEqual(box);
      await button(page, 'Done').click();
      await button(page, 'Odds').press('Enter');
      await expect(at(page, 'C4')).toHaveAccessibleName(/^C4, covered, .*100%/);
      await expect(at(page, 'D4')).toHaveAccessibleName(/^D4, covered, .*\b0%/);
    });

    test('after a loss, the answer is hidden until it is found or asked for', async ({ page }) => {
      await page.goto(SMALL);
      await dig(page, 'C4');
      await expectState(page, 'lost');
      expect(await giveaways(page)).toEqual(['C4, mine, exploded']);
      await page.reload();
      expect(await giveaways(page)).toEqual(['C4, mine, exploded']);
      await expect(mainAction(page)).toHaveText('Find the mistake');
      await mainAction(page).click();
      await expect(mainAction(page)).toHaveText('Show the answer');
      expect(await giveaways(page)).toEqual([]);
      await dig(page, 'D1');
      await expect(heard(page)).toContainText('100%');
      await dig(page, 'D3');
      await expect(heard(page)).toContainText('Found it');

      await page.goBack();
      await expect(mainAction(page)).toHaveText('Find the mistake');
      await choose(page, 'Show the answer');
      await expectCell(page, 'D1, mine');
      await expect(mainAction(page)).toHaveText('New game');
      expect(await storedLog(page)).toMatchObject([{ outcome: 'lost', cause: 'mine' }]);
    });
  });
}

test('taking back and retrying are practice', async ({ page }) => {
  await page.goto(SMALL);
  await dig(page, 'D2', 'C4');
  await choose(page, 'Take back');
  await expectCell(page, 'C4, covered');
  await expectCell(page, 'D2, 1');
  await dig(page, 'D3', 'D4');
  await expectState(page, 'won');
  await choose(page, 'Retry');
  await expectCell(page, 'D2, covered');
  await flag(page, 'C4');
  await dig(page, 'C3');
  await expectState(page, 'won');
  expect(await storedLog(page)).toMatchObject([
    { outcome: 'lost', practice: false },
    { outcome: 'won', practice: true },
    { outcome: 'won', practice: true },
  ]);
});

test('a game is given up only by a dig in the next', async ({ page }) => {
  await beginDealtGame(page);
  const before = await names(page);
  await page.keyboard.press('F2');
  await expectState(page, 'ready');
  await expect(heard(page)).toContainText('counts as a loss');
  await button(page, 'Back to your game').click();
  await expect.poll(() => names(page)).toEqual(before);
  expect(await storedLog(page)).toEqual([]);
  await page.keyboard.press('F2');
  await dig(page, 'A1');
  await expectState(page, 'playing');
  expect(await storedLog(page)).toMatchObject([{ outcome: 'lost', cause: 'forfeited' }]);
});

test('sizes, grades, deals, custom boards and game numbers', async ({ page }) => {
  const form = (name) => page.getByLabel(name, { exact: true });
  async function expectDealt(game) {
    await expectState(page, 'ready');
    await dig(page, 'B2');
    await expect.poll(() => storedGame(page)).toMatchObject({ ...game, started: true });
  }
  await page.goto('./');
  await button(page, 'Beginner').click();
  await expect(page.getByRole('menuitem').first()).toContainText('Beginner');
  await page.getByRole('menuitem', { name: 'Grade' }).click();
  await page.getByRole('radio', { name: 'Chains' }).check();
  await button(page, /^Expert/).click();
  await expectDealt({ size: 'expert', deal: 'no-guess', grade: 'chains' });

  await choose(page, 'Custom', 'Expert');
  await page.getByRole('radio', { name: 'Safe start' }).check();
  await form('Width').fill('101');
  await button(page, 'Play this size').click();
  await expect(form('Width')).toBeFocused();
  for (const [name, value] of Object.entries({ Width: 7, Height: 6, Mines: 12 })) {
    await form(name).fill(String(value));
  }
  await button(page, 'Play this size').click();
  await expectDealt({ size: '7x6n12', deal: 'safe-start' });

  await choose(page, 'Custom or numbered', 'Custom');
  await form('Number').fill('seven');
  await button(page, 'Play this number').click();
  await expect(page.getByRole('alert')).toContainText('whole number');
  await form('Number').fill(' 7 ');
  await button(page, 'Play this number').click();
  await page.getByRole('gridcell', { name: 'start here' }).click();
  await expect.poll(() => storedGame(page)).toMatchObject({ size: 'beginner', number: 7 });
});

test('a board too dense to be fair can be cancelled, or dealt another way', async ({ page }) => {
  await page.goto('./#/play?size=16x16n180');
  await dig(page, 'H8');
  await button(page, 'Cancel').click();
  await expectCell(page, 'H8, covered');
  await dig(page, 'H8');
  await button(page, 'Safe start').click();
  await expectState(page, 'playing');
});

test('the settings last, and each does what it says', async ({ page }) => {
  const set = (row, name) =>
    page.getByRole('radiogroup', { name: row }).getByRole('radio', { name }).check();
  await page.addInitScript(() => {
    globalThis.sounds = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function () {
      globalThis.sounds++;
      start.call(this);
    };
  });
  const sounds = () => page.evaluate(() => globalThis.sounds);
  await page.goto(SMALL);
  await visit(page, 'Settings');
  await set('Sound', 'On');
  await set('Flag from a number', 'On');
  await visit(page, 'Play');
  const before = await sounds();
  await flag(page, 'B4');
  await expectCell(page, 'C4, flagged');
  expect(await sounds()).toBe(before + 1);

  await visit(page, 'Settings');
  await set('Sound', 'Off');
  await set('After a loss', 'Hide mines');
  await visit(page, 'Play');
  await flag(page, 'C4');
  await expectStored(page, 'flag', 'C4');
  await page.reload();
  await dig(page, 'C4');
  await choose(page, 'Show the answer');
  await expect(mainAction(page)).toHaveText('New game');
  await expect(at(page, 'D1')).toHaveAccessibleName(/^D1, covered/);
  expect(await sounds()).toBe(0);
});
