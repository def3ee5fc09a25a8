import { expect, test } from './fixtures';
import { beginDealtGame, storedLog, visit, win } from './player';

test('the ranked deal is kept as a setting, and has records of its own', async ({ page }) => {
  await page.goto('./#/settings');
  await page.getByRole('radio', { name: 'Safe cell' }).check();
  await beginDealtGame(page);
  await page.reload();
  await page.getByRole('gridcell').first().waitFor();
  await win(page);
  expect(await storedLog(page)).toMatchObject([{ deal: 'safe-cell', for_records: true }]);
  await visit(page, 'Games');
  await expect(page.getByRole('main')).toContainText(/Safe cell.*won 1 of 1/);
});
