import { expect, PHONE, test } from './fixtures';
import {
  button,
  dig,
  flag,
  flagTheSureMines,
  heard,
  look,
  names,
  reachAPuzzle,
  SMALL,
  seedTheDeals,
  singles,
  storedLog,
  visit,
} from './player';

test.use(PHONE);
test.beforeEach(({ context }) => seedTheDeals(context));

test('a hint adds nothing to a run, a mistake ends it, and the game waits', async ({ page }) => {
  const expectRun = (run) => expect(page.getByRole('img', { name: `${run} of 5` })).toBeVisible();
  await page.goto(SMALL);
  await dig(page, 'D2');
  const game = await names(page);
  await page.goto('./#/train/all-mines');
  await button(page, 'Back').waitFor();
  await reachAPuzzle(page);
  await button(page, 'Flag').click();
  await flagTheSureMines(page, (place) => dig(page, place));
  await expectRun(1);

  await reachAPuzzle(page);
  await button(page, 'Hint').press('Enter');
  await flagTheSureMines(page);
  await page.reload();
  await reachAPuzzle(page);
  await expectRun(1);

  const cells = await look(page);
  const { mines } = singles(cells);
  await dig(page, mines[0]);
  await expect(heard(page)).toContainText('Yes, a mine');
  await expectRun(1);
  await flag(page, cells.find((it) => it.state === 'covered' && !mines.includes(it.place)).place);
  await expect(heard(page)).toContainText('Not quite');
  await expectRun(0);
  expect(await storedLog(page)).toMatchObject([
    { right: true, helped: false },
    { right: true, helped: true },
    { right: false, run: 0 },
  ]);
  await visit(page, 'Play');
  await expect.poll(() => names(page)).toEqual(game);
});

test('every lesson opens on a board that is wholly in view', async ({ page }) => {
  await page.goto('./#/train');
  const links = page.locator('main ol a');
  await links.first().waitFor();
  const lessons = await links.evaluateAll((all) => all.map((link) => link.hash));
  expect(lessons.length).toBeGreaterThanOrEqual(12);
  for (const lesson of lessons) {
    await page.goto(`./${lesson}`);
    await expect(page.locator('.board-view'), lesson).toHaveAttribute('data-more', '');
    await expect(page.getByRole('gridcell').first()).toBeVisible();
  }
});
