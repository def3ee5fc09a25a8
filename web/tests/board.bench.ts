// What a change costs the page's thread, from the call to the end of the frame: script, layout and
// painting. It is processor time, so a busy machine changes it little.

import { figure, quantile, threadTime } from './figures';
import { PHONE } from './fixtures';
import { covered, test } from './harness/fixtures';

const ROUNDS = 100;
const WHEEL = "document.querySelector('.board-view').dispatchEvent(new WheelEvent('wheel'";

/** Each gives the page's code for a round: a function that makes the change. */
const newOdds = (round) => `harness.prepare({ rows, odds: ${1 + round} })`;
const flag = (round) =>
  `harness.prepare({ rows: rows.with(50, '.'.repeat(50) + '${'F.'[round % 2]}' + '.'.repeat(49)) })`;
const pan = (round) => `() => ${WHEEL}, { deltaX: ${round % 20 < 10 ? 9 : -9} }))`;

for (const [name, screen, rows, change] of [
  ['Expert on a desktop, with new odds on every cell', {}, covered(30, 16), newOdds],
  ['Expert on a phone, with new odds on every cell', PHONE, covered(30, 16), newOdds],
  ['100x100, a flag', {}, covered(100, 100), flag],
  ['100x100, a step of panning', {}, covered(100, 100), pan],
]) {
  test.describe(() => {
    test.use(screen);
    test(name, async ({ page, board }) => {
      await board.show({ rows });
      const session = await page.context().newCDPSession(page);
      const run = (expression) =>
        session.send('Runtime.evaluate', { expression, awaitPromise: true });
      const spent = await threadTime(page);
      await run(`rows = ${JSON.stringify(rows)}`);
      const times = [];
      for (let round = 0; round < ROUNDS; round++) {
        await run(`change = ${change(round)}`);
        const before = await spent();
        await run('change(); new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
        times.push((await spent()) - before);
      }
      figure(`${name}: p95 ms`, quantile(times, 0.95));
    });
  });
}
