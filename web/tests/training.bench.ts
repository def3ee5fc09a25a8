// The trainer: how soon its next puzzle comes, and how Train opens after years of use.

import { readdirSync, writeFileSync } from 'node:fs';
import { answers } from './answers';
import { figure, quantile } from './figures';
import { APP, expect, test } from './fixtures';
import { lifetime, report } from './log';

const ROUNDS = 9;
const PUZZLES = 1000;

// From the page's call to its answer. Runs of solves and misses sweep the rating from end to end.
test('the next puzzle', async ({ page }) => {
  await page.goto('./#/train');
  const chunks = readdirSync(`${APP}/assets`).filter((name) => /^training-.*js$/.test(name));
  const { times, ratings, longest } = await page.evaluate(
    async ([chunks, count]) => {
      const modules = await Promise.all(chunks.map((name) => import(`./assets/${name}`)));
      const trainer = modules.flatMap(Object.values).find((it) => it?.catchUp);
      const [times, ratings] = [[], []];
      let longest = 0;
      new PerformanceObserver((list) => {
        for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
      }).observe({ type: 'longtask' });
      const { skills } = await trainer.overview();
      const plans = [
        { kind: 'rated' },
        ...skills.map(({ lesson }) => ({ kind: 'technique', lesson })),
      ];
      for (const plan of plans) {
        let turn = await trainer.start(plan);
        for (let at = 0, right = true; at < count && turn.kind !== 'end'; at++) {
          const rating = turn.puzzle?.rating;
          if (rating) ratings.push(rating);
          if (rating > 2350 || rating < 650) right = rating < 650;
          await trainer.answer(plan.kind, { right, helped: false, time_ms: 5000 });
          const asked = performance.now();
          turn = await trainer.next(plan.kind);
          times.push(performance.now() - asked);
        }
      }
      return { times, ratings, longest };
    },
    [chunks, PUZZLES],
  );
  expect([Math.min(...ratings) < 650, Math.max(...ratings) > 2350]).toEqual([true, true]);
  figure('The next puzzle, from 600 to 2400, p99, ms', quantile(times, 0.99), 100);
  figure("The page's longest task over 50 ms meanwhile, ms", longest, 100);
});

/** Runs in the page: the milliseconds from asking for Train until it shows all. */
function timeTrain() {
  return new Promise((done) => {
    const asked = performance.now();
    const look = () =>
      document.querySelector('main').textContent.includes('Next: ') &&
      done(performance.now() - asked);
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
    location.hash = '#/train';
  });
}

test('opening Train', async ({ playwright, launchOptions, appUrl }) => {
  const players = [];
  for (const games of [1, 10_000]) {
    // A profile on disk, since a private one keeps its database in memory.
    const options = { ...launchOptions, serviceWorkers: 'block' };
    const context = await playwright.chromium.launchPersistentContext('', options);
    const page = await context.newPage();
    const path = test.info().outputPath(`${games}.jsonl`);
    const lines = [lifetime(games, 150), ...answers(2 * games, Date.UTC(2025, 0, 1))];
    writeFileSync(path, lines.join('\n'));
    await page.goto(`${appUrl}#/games`);
    await page.locator('input[type=file]').setInputFiles(path);
    await expect(report(page)).toContainText('Added', { timeout: 600_000 });
    players.push({ page, times: [] });
  }
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { page, times } of players) {
      await page.goto('about:blank');
      await page.goto(appUrl);
      await page.getByRole('grid').waitFor();
      times.push(await page.evaluate(timeTrain));
      await expect(page.getByText('Looking through')).toBeHidden({ timeout: 100_000 });
    }
  }
  const [short, long] = players.map(({ times }) => quantile(times.slice(1), 0.5));
  figure('Opening Train with one game, ms', short);
  figure('With 10,000 games and 20,000 attempts, as a multiple of that', long / short, 2);
  figure('The same, the first time after their import', players[1].times[0] / players[0].times[0]);
  for (const { page } of players) await page.context().close();
});
