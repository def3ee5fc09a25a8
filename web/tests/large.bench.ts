// Large boards and Analyse, in processor time. docs/performance.md has the methods.

import { field, openLateGame } from './field';
import { figure, quantile, threadTime } from './figures';
import { expect, test } from './fixtures';
import { button, DEVICES, notes } from './player';
import { AFTER_A_FRAME, click, liftsToFrames, touch } from './tracing';

const TRACE = { categories: ['devtools.timeline', 'toplevel'] };
const TAPS = 100;
const GAMES = 6;

async function inputOf(page, device) {
  const session = await page.context().newCDPSession(page);
  const run = async (expression: string) => {
    const options = { expression, awaitPromise: true, returnByValue: true };
    return (await session.send('Runtime.evaluate', options)).result.value;
  };
  const send = device.hasTouch ? touch : click;
  async function tap(index: number) {
    const find = `document.querySelector('[data-index="${index}"]')`;
    const box = await run(`${find}.getBoundingClientRect().toJSON()`);
    const [point, now] = [
      { x: box.x + box.width / 2, y: box.y + box.height / 2 },
      Date.now() / 1000,
    ];
    await send(session, true, point, now);
    await run(AFTER_A_FRAME);
    await send(session, false, point, now);
  }
  const indices = (selector: string) =>
    run(`[...document.querySelectorAll('${selector}')].map((cell) => Number(cell.dataset.index))`);
  return { session, run, tap, indices };
}

/** To the left, and at the edge down. */
async function lookOn(page) {
  const more = await page.locator('.board-view').getAttribute('data-more');
  expect(more).toMatch(/left|down/);
  await button(page, more.includes('left') ? 'Look left' : 'Look down').dispatchEvent('click');
  // A crowded grid is placed only once it rests.
  await page.waitForTimeout(400);
}

for (const [name, device] of DEVICES) {
  test.describe(() => {
    test.use(device);
    test(`100x100 on a ${name}`, async ({ page, browser }) => {
      const large = field(100, 100, 2000);
      const moves = await openLateGame(page, large, 8099);
      const { session, run, tap, indices } = await inputOf(page, device);
      const spent = await threadTime(page);
      const cost = async (change: () => Promise<unknown>) => {
        const before = await spent();
        await change();
        await run(AFTER_A_FRAME);
        return (await spent()) - before;
      };
      for (const help of ['', ', with odds']) {
        if (help) await button(page, 'Odds').click();
        await browser.startTracing(page, TRACE);
        for (let taps = 0; taps < TAPS; ) {
          const covered = await indices('[aria-label*=covered]');
          const index = covered.find((index) => !large.mines.has(index));
          if (index === undefined) await lookOn(page);
          else await tap(index).then(() => taps++);
          await run(AFTER_A_FRAME);
        }
        const times = liftsToFrames(JSON.parse(await browser.stopTracing()).traceEvents);
        const what = `100x100 after ${moves} moves${help}, ${name}`;
        figure(`ms from a lift to the end of drawing, ${what}: p95`, quantile(times, 0.95), 16);
      }

      for (const zoom of ['as it opens', 'zoomed out']) {
        const box = await page.locator('.board-view').boundingBox();
        const start = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
        const send = device.hasTouch ? touch : click;
        await send(session, true, start, Date.now() / 1000);
        await browser.startTracing(page, TRACE);
        for (let step = 1; step <= TAPS; step++) {
          const at = {
            x: start.x + 120 * Math.sin(step / 9),
            y: start.y + 120 * Math.sin(step / 7),
          };
          const [method, event] = device.hasTouch
            ? ['Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [at] }]
            : ['Input.dispatchMouseEvent', { type: 'mouseMoved', button: 'left', ...at }];
          await session.send(method, event);
          await run(AFTER_A_FRAME);
        }
        const { traceEvents } = JSON.parse(await browser.stopTracing());
        const times = liftsToFrames(traceEvents, 'pointermove');
        await send(session, false, start, Date.now() / 1000);
        figure(`ms for a step of panning it, ${zoom}: p95`, quantile(times, 0.95), 16);
        for (let times = 0; times < 4; times++) await button(page, 'Zoom out').click();
      }

      const press = `dispatchEvent(new KeyboardEvent('keydown', { key: 'h' }))`;
      figure('ms for a hint on it', await cost(() => run(press)));
      await expect(notes(page).getByRole('heading')).toHaveText('Hint');
    });
  });
}

/** The page's milliseconds from each lift to the next `mark`, and a worker's that end before `shown`. */
function liftsTo(events, mark: string, shown = mark): number[] {
  events.sort((a, b) => a.ts - b.ts);
  const lift = events.findLast(({ args }) => args?.data?.type === 'pointerup');
  const workers = events.filter(({ args }) => args?.name === 'DedicatedWorker thread');
  const threads = [lift, ...workers].map(({ tid }) => tid);
  const own = events.filter(({ pid, tid }) => pid === lift.pid && threads.includes(tid));
  const tasks = own.filter(({ name }) => name === 'ThreadControllerImpl::RunTask');
  const lifts = own.filter(({ args }) => args?.data?.message === 'lift');
  return lifts.map(({ ts: from }) => {
    const next = (name: string) =>
      own.find(({ ts, args }) => ts > from && args?.data?.message === name).ts;
    const [pageEnd, workerEnd] = [next(mark), next(shown)];
    const between = tasks.filter(
      ({ ts, dur, tid }) =>
        ts + dur >= from && (tid === lift.tid ? ts < pageEnd : ts + dur < workerEnd),
    );
    return between.reduce((sum, { tdur = 0 }) => sum + tdur, 0) / 1000;
  });
}

test('Analyse on Expert', async ({ page, browser }) => {
  await page.addInitScript(() => {
    addEventListener('pointerup', () => console.timeStamp('lift'), true);
    let unanswered = 0;
    // The page has asked for its own frame by the time that this one is asked for.
    const awaitTheFrame = () =>
      requestAnimationFrame(() =>
        setTimeout(() => {
          console.timeStamp('drawn');
          if (unanswered > 0) return;
          console.timeStamp('whole');
          globalThis.answered?.();
        }),
      );
    // The cells get their new names with the odds.
    new MutationObserver((changes) => {
      if (!changes.some(({ target }) => target.closest?.('[role=grid]'))) return;
      console.timeStamp('named');
      awaitTheFrame();
    }).observe(document, { subtree: true, childList: true, attributeFilter: ['aria-label'] });
    globalThis.Worker = class extends Worker {
      constructor(...parameters) {
        super(...parameters);
        this.addEventListener('message', () => {
          unanswered--;
          setTimeout(awaitTheFrame);
        });
      }

      postMessage(message) {
        unanswered++;
        super.postMessage(message);
      }
    };
  });
  await page.goto('./#/analyse');
  await button(page, 'Example').click();
  await button(page, 'Why').waitFor();
  const { run, tap, indices } = await inputOf(page, {});
  const answerTo = async (change: () => Promise<unknown>) => {
    await run('void (answer = new Promise((done) => (answered = done)))');
    await change();
    await run('answer');
  };
  const [all, guesses] = [[], []];
  for (let seed = 1; seed <= GAMES; seed++) {
    const game = field(30, 16, 99, seed);
    const wereGuesses = [];
    await browser.startTracing(page, TRACE);
    // At each stage of a game that is played to its end, the last number is painted by hand.
    while (game.open.size < 381) {
      const last = [...game.open].at(-1);
      game.open.delete(last);
      const link = `#/analyse?mines=99&rows=${game.rows()}`;
      if (link !== (await run('location.hash')))
        await answerTo(() => run(`location.hash = '${link}'`));
      game.open.add(last);
      await run(`document.querySelectorAll('.digits input')[${game.number(last)}].click()`);
      await answerTo(() => tap(last));
      expect(await indices(`[data-index="${last}"][aria-label*=covered]`)).toEqual([]);
      const safe = await indices('[aria-label$=", safe"]');
      wereGuesses.push(safe.length === 0);
      const isLucky = (index) => !game.open.has(index) && !game.mines.has(index);
      const lucky = [...(await indices('[aria-label$=guess]')), ...game.cells].find(isLucky);
      for (const index of safe.length > 0 ? safe : [lucky ?? 0]) game.dig(index);
    }
    const events = JSON.parse(await browser.stopTracing()).traceEvents;
    all.push(...liftsTo(events, 'drawn', 'named'));
    guesses.push(...liftsTo(events, 'whole').filter((_, at) => wereGuesses[at]));
  }
  figure(
    `ms from an edit in Analyse to its odds, ${all.length} on Expert: p95`,
    quantile(all, 0.95),
    16,
  );
  figure(
    `ms to the best guess, which follows in ${guesses.length} of them: median`,
    quantile(guesses, 0.5),
  );
});
