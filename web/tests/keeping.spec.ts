// Nothing is lost, and no record is won by a trick.

import { expect, PHONE, PHONE_ON_ITS_SIDE, test } from './fixtures';
import { holdTheDatabase } from './log';
import {
  at,
  beginDealtGame,
  button,
  choose,
  dig,
  expectCell,
  expectState,
  expectStored,
  flag,
  heard,
  names,
  notes,
  SMALL,
  seedTheDeals,
  setHidden,
  storedGame,
  storedLog,
  visit,
  win,
} from './player';

test.beforeEach(({ context }) => seedTheDeals(context));

async function openTab(context, address = './') {
  const tab = await context.newPage();
  await tab.goto(address);
  await tab.getByRole('grid').waitFor();
  return tab;
}

test('every move is stored with no warning that the tab will go', async ({ page, context }) => {
  await page.goto(SMALL);
  await dig(page, 'D2');
  await flag(page, 'D1');
  await expectStored(page, 'flag', 'D1');
  await page.close();
  const tab = await openTab(context);
  await expectCell(tab, 'D1, flagged');
  await dig(tab, 'D3', 'D4');
  await expectState(tab, 'won');
  await tab.close();
  const next = await openTab(context);
  await expectState(next, 'ready');
  expect(await storedLog(next)).toMatchObject([{ outcome: 'won' }]);
});

test('help and a result are stored before they show', async ({ page }) => {
  await page.goto(SMALL);
  await dig(page, 'D2', 'D3');
  await expectCell(page, 'D3, 1');
  for (const [act, shown] of [
    [() => page.keyboard.press('o'), page.getByRole('gridcell', { name: '%' }).first()],
    [() => dig(page, 'D4'), page.locator('[data-state=won]')],
  ]) {
    const letGo = await holdTheDatabase(page);
    await act();
    await page.waitForTimeout(300);
    await expect(shown).toHaveCount(0);
    await letGo();
    await expect(shown).toBeVisible();
  }
  expect(await storedLog(page)).toMatchObject([{ outcome: 'won', assisted: true }]);
});

for (const [help, ask, comeBack] of [
  ['a hint', (page) => button(page, 'Hint').click(), 'a reload'],
  ['the odds', (page) => button(page, 'Odds').click(), 'a second tab'],
  ['sharing', (page) => choose(page, 'Share this board'), 'a second tab'],
]) {
  test(`${help} and then ${comeBack} sets no record`, async ({ page, context }) => {
    await beginDealtGame(page);
    const helped = comeBack === 'a reload' ? page : await openTab(context);
    await ask(helped);
    await expect.poll(async () => (await storedGame(helped)).assisted).toBe(true);
    if (helped === page) await page.reload();
    await expect(notes(page)).toContainText('sets no record');
    await win(page);
    await expect(heard(page)).toContainText('sets no record');
    expect(await storedLog(page)).toMatchObject([{ assisted: true, for_records: false }]);
  });
}

test('a tab that has fallen behind shows no help that it cannot store', async ({
  page,
  context,
}) => {
  await context.addInitScript(() => delete globalThis.BroadcastChannel);
  await page.goto(SMALL);
  await expectCell(page, 'D2, covered');
  const behind = await openTab(context);
  await dig(page, 'D2');
  await expectStored(page, 'dig', 'D2');
  await behind.evaluate(() => {
    globalThis.wasHelped = false;
    new MutationObserver(() => {
      globalThis.wasHelped ||= document.querySelector('[aria-label*="%"]') !== null;
    }).observe(document.body, { subtree: true, attributes: true });
  });
  await button(behind, 'Odds').click();
  await expectCell(behind, 'D2, 1');
  expect(await behind.evaluate(() => globalThis.wasHelped)).toBe(false);
});

test('two tabs play one game, and count it once', async ({ page, context }) => {
  await page.goto(SMALL);
  await dig(page, 'D2');
  const other = await openTab(context);
  await expectCell(other, 'D2, 1');
  await dig(other, 'D3');
  await expectCell(page, 'D3, 1');
  await dig(page, 'D4');
  await expectState(other, 'won');
  expect(await storedLog(other)).toMatchObject([{ outcome: 'won' }]);
});

test("a link's board outlasts the clock of a window beside it", async ({ page, context }) => {
  await context.clock.install();
  await beginDealtGame(page);
  const other = await openTab(context, SMALL);
  await expectCell(other, 'C2, 1');
  await context.clock.runFor(7000);
  expect(await storedLog(page)).toEqual([]);
  await dig(other, 'D2', 'D3', 'D4');
  await expectState(other, 'won');
  expect(await storedLog(other)).toMatchObject([{ cause: 'forfeited' }, { outcome: 'won' }]);
});

test('a second window neither stops the clock nor sets it back', async ({ page, context }) => {
  const storedSeconds = async () => (await storedGame(page)).time_ms / 1000;
  await context.clock.install();
  await page.goto(SMALL);
  await dig(page, 'D2');
  const other = await openTab(context);
  await page.keyboard.press('p');
  await expectState(other, 'paused');
  await button(other, 'Resume').click();
  await expectState(other, 'playing');
  await context.clock.fastForward(60_000);
  await expect.poll(storedSeconds).toBeGreaterThan(59);
  await expectState(page, 'paused');

  await button(other, 'Odds').click();
  await expect.poll(async () => (await storedGame(page)).assisted).toBe(true);
  await visit(other, 'Settings');
  await expectState(page, 'paused');
  await button(page, 'Resume').click();
  await other.reload();
  const dark = other.getByRole('radio', { name: 'Dark' });
  await dark.waitFor();
  await context.clock.fastForward(2500);
  await dark.check();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await context.clock.fastForward(60_000);
  await dig(page, 'D3', 'D4');
  await expectState(page, 'won');
  expect((await storedLog(page))[0].time_ms).toBeGreaterThan(122_500);
});

test('a deal that ends in a hidden tab starts no clock', async ({ page }) => {
  await page.goto('./#/play?size=expert');
  await at(page, 'E5').waitFor();
  await setHidden(page, true);
  await dig(page, 'E5');
  await expectState(page, 'paused');
});

test('the clock runs only while the board shows, and a final time stays', async ({ page }) => {
  const HOUR = 3_600_000;
  await page.clock.install();
  await page.goto(SMALL);
  await dig(page, 'D2');
  const began = Date.now();
  await page.clock.fastForward(60_000);

  await setHidden(page, true);
  await expectState(page, 'paused');
  expect((await names(page)).filter((name) => !name.endsWith(', covered'))).toEqual([]);
  await page.clock.fastForward(HOUR);
  await setHidden(page, false);
  await dig(page, 'C4');
  await button(page, 'Resume').click();
  await page.clock.fastForward(60_000);

  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press('p');
  await expectState(page, 'paused');
  await page.clock.fastForward(HOUR);
  await page.keyboard.press('p');
  await expectState(page, 'playing');

  await visit(page, 'Train');
  await page.getByRole('heading', { name: 'Train' }).waitFor();
  await page.clock.fastForward(HOUR);
  await page.goBack();
  await dig(page, 'D3', 'D4');
  await expectState(page, 'won');
  const [{ time_ms: time }] = await storedLog(page);
  expect(time).toBeGreaterThanOrEqual(120_000);
  expect(time).toBeLessThan(121_000 + Date.now() - began);

  const shown = () =>
    Promise.all([page.getByRole('timer'), notes(page).locator('dl')].map((it) => it.innerText()));
  const final = await shown();
  await setHidden(page, true);
  await page.clock.fastForward(HOUR);
  await setHidden(page, false);
  expect(await shown()).toEqual(final);
  await page.reload();
  expect(await shown()).toEqual(final);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('turning it, and Back from any screen, change nothing of the game', async ({ page }) => {
    await page.goto('./#/play?size=expert&number=1');
    await page.getByRole('gridcell', { name: 'start here' }).press('Enter');
    await expectState(page, 'playing');
    const [covered] = (await names(page)).find((name) => name.endsWith('covered')).split(',');
    await flag(page, covered);
    for (const { viewport } of [PHONE_ON_ITS_SIDE, PHONE]) {
      await page.setViewportSize(viewport);
      await expect(page.getByRole('img', { name: 'Mines left: 98' })).toBeInViewport();
      await expect(button(page, 'Hint')).toBeInViewport();
    }

    await choose(page, 'Custom', 'Expert');
    await button(page, 'Back').click();
    await visit(page, 'Train');
    await page.getByRole('link', { name: 'Start', exact: true }).click();
    await page.getByRole('grid').waitFor();
    await page.goBack();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Train');
    await page.goBack();
    await expect(at(page, covered)).toHaveAccessibleName(/flagged/);
    expect((await storedGame(page)).moves).toHaveLength(2);
    expect(await storedLog(page)).toEqual([]);
  });

  test('a game can be won in a browser that lacks every optional feature', async ({ page }) => {
    await page.addInitScript(() => {
      const ofTheNavigator = 'serviceWorker locks storage vibrate clipboard userActivation';
      for (const name of ofTheNavigator.split(' ')) delete Navigator.prototype[name];
      const ofTheWindow = 'AudioContext BroadcastChannel ResizeObserver indexedDB Worker';
      for (const name of ofTheWindow.split(' ')) delete globalThis[name];
      delete Document.prototype.fonts;
    });
    await page.goto(SMALL);
    await expect(page.getByRole('alert')).toContainText('refuses storage');
    await choose(page, 'Share this board');
    await expect(notes(page).getByRole('textbox')).toHaveValue(/board=4x4/);
    await dig(page, 'D2', 'D3', 'D4');
    await expectState(page, 'won');
    await button(page, 'Review').click();
    await expect(page.getByRole('slider')).toBeVisible();
  });
});
