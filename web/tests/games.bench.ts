// Start-up and opening Games, with a short log and a long one. Each game has 150 moves. Both
// logs are open at once and take turns, so that a busy machine slows them alike.

import { writeFileSync } from 'node:fs';
import { figure, quantile } from './figures';
import { expect, test } from './fixtures';
import { lifetime, report } from './log';

const ROUNDS = 9;

/** Runs in the page: the time since its start at which this selector first matched. */
function timeOf(selector: string) {
  return new Promise((done) => {
    const look = () => document.querySelector(selector) && done(performance.now());
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
  });
}

test('100 games against 10,000', async ({ playwright, launchOptions, appUrl }) => {
  const logs = [];
  for (const games of [100, 10_000]) {
    // A profile on disk, since a private one keeps its database in memory.
    const options = { ...launchOptions, serviceWorkers: 'block' };
    const context = await playwright.chromium.launchPersistentContext('', options);
    const page = await context.newPage();
    const path = test.info().outputPath(`${games}.jsonl`);
    writeFileSync(path, lifetime(games, 150));
    await page.goto(`${appUrl}#/games`);
    await page.locator('input[type=file]').setInputFiles(path);
    const began = Date.now();
    await expect(report(page)).toContainText('Added', { timeout: 400_000 });
    figure(`Importing ${games} games, s`, (Date.now() - began) / 1000);
    await page.addInitScript(
      `board = (${timeOf})('[role=grid]'); list = (${timeOf})('.game-list li')`,
    );
    logs.push({ page, startUp: [], opening: [] });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { page, startUp, opening } of logs) {
      await page.goto('about:blank');
      await page.goto(appUrl);
      startUp.push(await page.evaluate('board'));
      const asked = await page.evaluate("location.hash = '#/games'; performance.now()");
      opening.push((await page.evaluate('list')) - asked);
    }
  }
  for (const [key, name] of Object.entries({ startUp: 'Start-up', opening: 'Opening Games' })) {
    const [short, long] = logs.map((log) => quantile(log[key], 0.5));
    figure(`${name} with 100 games, ms`, short);
    figure(`${name} with 10,000, as a multiple of that`, long / short, 2);
  }
  for (const { page } of logs) await page.context().close();
});
