// The coach for speed, from an import to the moments that it cites.

import { expect, expectAccessible, PHONE, test } from './fixtures';
import { file, importFiles, report } from './log';
import { dig, expectState } from './player';

const WIDTH = 24;

/** A win whose second dig, C3, is a 1-1 that takes `seconds`. The rest are single numbers. */
function game(player: string, seconds: number) {
  const rows = ['00', '00', '0*', '00'].map((pair) => pair.repeat(WIDTH / 2));
  const between = Array.from({ length: WIDTH / 2 }, (_, at) => [2 * at, 2]);
  const below = Array.from({ length: WIDTH }, (_, x) => [x, 3]);
  const cells = [[0, 0], [2, 2], ...between, ...below];
  const events = cells.flatMap(([x, y], at) => {
    const time = at === 0 ? 0 : seconds + (at - 1) * 0.3;
    return ['lc', 'lr'].map((it) => `${time.toFixed(2)} ${it} (${16 * x + 8} ${16 * y + 8})`);
  });
  const head = `RawVF_Version: Rev6\nPlayer: ${player}\nWidth: ${WIDTH}\nHeight: 4\nMines: ${WIDTH / 2}`;
  const text = [head, 'Board:', ...rows, 'Events:', ...events].join('\n');
  return file(`${player}-${seconds}.rawvf`, text);
}

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test.describe(`on a ${device}`, () => {
    test.use(options);

    test('it names a slow pattern, and each claim opens its moment', async ({ page }) => {
      const finding = page.getByRole('heading', { level: 2 }).first();
      await page.goto('./#/games/pace');
      await expect(finding).toHaveText('No games to go through yet');
      await page.goto('./#/play?board=4x3:0,2,u900');
      await dig(page, 'D1');
      await expectState(page, 'lost');
      await page.goto('./#/games/pace');
      await expect(finding).toHaveText('Too few games for advice');
      await page.goto('./#/games');
      const anns = Array.from({ length: 12 }, (_, at) => game('Ann', 4 - at / 5));
      await importFiles(page, game('<b>Bob', 9), ...anns);
      await expect(report(page)).toContainText('13');

      await page.getByRole('link', { name: 'Coach for speed' }).click();
      await expect(finding).toHaveText(/^1-1 costs you 2\.\d\d s a game$/);
      await expect(page.getByText('It is getting quicker')).toBeVisible();
      const drill = page.getByRole('link', { name: 'Start a timed drill' });
      await expect(drill).toHaveAttribute('href', '#/train/timed/1-1');
      const main = page.locator('main');
      expect(await main.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
      if (device === 'phone') await expectAccessible(page);

      const cell = (place: string) => page.getByRole('gridcell', { name: `${place},` });
      const slowest = page.getByRole('list', { name: 'The slowest moments' }).getByRole('link');
      await expect(slowest.first()).toContainText('A pause of 4.00 s');
      await slowest.first().click();
      await expect(cell('C2')).toHaveAccessibleName(/^C2, 2/);
      await expect(cell('C3')).toHaveAccessibleName(/^C3, covered/);
      await page.goBack();
      // C3 is dug a second time, after A3.
      await page.getByRole('link', { name: 'Digs that opened nothing' }).click();
      await expect(page.getByRole('heading', { name: 'This dig opened nothing' })).toBeVisible();
      await expect(page.getByText('open or flagged already').first()).toBeInViewport();
      await expect(cell('A3')).toHaveAccessibleName(/^A3, 1/);
      await expect(cell('E3')).toHaveAccessibleName(/^E3, covered/);
      await page.goBack();

      await page.getByRole('combobox', { name: 'Player' }).selectOption('Replays of <b>Bob');
      await expect(finding).toHaveText('Too few games for advice');
      await expect(drill).toHaveCount(0);
    });
  });
}
