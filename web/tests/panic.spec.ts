import { expect } from './fixtures';
import { test } from './harness/fixtures';

test('a panic in wasm reaches the page with its message', async ({ page, board, errors }) => {
  await board.show({ rows: ['..'] });
  await page.evaluate(() => setTimeout(() => harness.panicWith('no such cell')));
  await expect(page.getByRole('alert')).toContainText(/panicked.*no such cell/s);
  await expect(board.grid).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'Reload' })).toBeVisible();
  expect(errors.splice(0)).toEqual([expect.stringContaining('no such cell')]);
});
