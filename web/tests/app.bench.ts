// The shipped app's figures. docs/performance.md has their methods.

import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { figure, quantile } from './figures';
import { APP, expect, PHONE, test } from './fixtures';
import { board, button, DEVICES, dig, expectState, seedTheDeals, storedLog } from './player';
import { AFTER_A_FRAME, click, liftsToFrames, touch } from './tracing';

const A_SAFE_CELL = `document.querySelector('[aria-label$=", 0%"]')`;
const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
};

/** As a static host serves it. */
async function serveGzipped() {
  const files = new Map();
  const server = createServer(({ url }, response) => {
    const path = join(APP, url === '/' ? 'index.html' : url);
    if (!files.has(path)) files.set(path, gzipSync(readFileSync(path)));
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(200, { 'content-type': type, 'content-encoding': 'gzip' });
    response.end(files.get(path));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return { url: `http://127.0.0.1:${server.address().port}/`, files, close: () => server.close() };
}

/** Has each load of the page note when a frame first had such an element. */
function noteFirst(page, selector: string) {
  return page.addInitScript((selector) => {
    globalThis.shownAt = new Promise((done) => {
      new MutationObserver((_, observer) => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
      }).observe(document, { subtree: true, childList: true });
    });
  }, selector);
}

test('a first visit on a slow phone', async ({ browser }) => {
  const site = await serveGzipped();
  const times = [];
  for (let round = 0; round < 5; round++) {
    const page = await browser.newPage(PHONE);
    const session = await page.context().newCDPSession(page);
    await session.send('Network.enable');
    await session.send('Network.emulateNetworkConditions', {
      offline: false,
      latency: 150,
      downloadThroughput: 1_600_000 / 8,
      uploadThroughput: 750_000 / 8,
    });
    await session.send('Emulation.setCPUThrottlingRate', { rate: 4 });
    await noteFirst(page, '[role=gridcell]');
    await page.goto(site.url);
    times.push(await page.evaluate(() => globalThis.shownAt));
    await dig(page, 'E5');
    await expectState(page, /playing|won/);
    await page.close();
  }
  site.close();
  const bytes = [...site.files.values()].reduce((sum, body) => sum + body.length, 0);
  figure('KB until the first dig works, gzipped', bytes / 1000, 250);
  figure(
    'ms to a playable board, at 1.6 Mbit/s and a quarter of the CPU',
    quantile(times, 0.5),
    2500,
  );
});

for (const [name, device] of DEVICES) {
  test.describe(() => {
    test.use(device);
    test(`taps on a ${name}`, async ({ page, browser }) => {
      const times = [];
      for (let number = 1; times.length < 200; number++) {
        await page.goto(`./#/play?size=expert&number=${number}`);
        await page.getByRole('gridcell', { name: 'start here' }).press('Enter');
        await expectState(page, 'playing');
        await button(page, 'Odds').click();
        await page.getByRole('gridcell', { name: '%' }).first().waitFor();
        const session = await page.context().newCDPSession(page);
        const run = async (expression) => {
          const options = { expression, awaitPromise: true, returnByValue: true };
          return (await session.send('Runtime.evaluate', options)).result.value;
        };
        const send = device.hasTouch ? touch : click;
        await browser.startTracing(page, { categories: ['devtools.timeline', 'toplevel'] });
        for (let taps = times.length; taps < 200; taps++) {
          const box = await run(`(safe = ${A_SAFE_CELL})?.getBoundingClientRect().toJSON()`);
          if (!box) break;
          const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
          const timestamp = Date.now() / 1000;
          await send(session, true, point, timestamp);
          await run(AFTER_A_FRAME);
          await send(session, false, point, timestamp);
          await run(AFTER_A_FRAME);
          expect(await run('safe.ariaLabel')).not.toContain('covered');
        }
        times.push(...liftsToFrames(JSON.parse(await browser.stopTracing()).traceEvents));
      }
      figure(
        `ms from a lift to the end of drawing, Expert with odds, ${name}: median`,
        quantile(times, 0.5),
      );
      figure('The same, p95', quantile(times, 0.95), 8);
    });
  });
}

test('1,000 games in one tab', async ({ page, context }) => {
  await seedTheDeals(context);
  await page.addInitScript(() => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (...parameters) => {
      const result = await instantiateStreaming(...parameters);
      globalThis.wasmMemory ??= result.instance.exports.memory;
      return result;
    };
  });
  await page.goto('./');
  await board(page).waitFor();
  const session = await context.newCDPSession(page);
  const sizes = [];
  for (let half = 0; half < 2; half++) {
    await page.evaluate(playGames, 500);
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    const { nodes } = await session.send('Memory.getDOMCounters');
    const wasm = await page.evaluate(() => globalThis.wasmMemory.buffer.byteLength);
    sizes.push({ kilobytes: (usedSize + wasm) / 1000, nodes });
  }
  expect(await storedLog(page)).toHaveLength(1000);
  const [first, second] = sizes;
  figure('KB of heap and wasm memory after 1,000 games', second.kilobytes);
  figure('Its growth in the last 500, %', 100 * (second.kilobytes / first.kilobytes - 1), 2);
  figure('DOM nodes gained in the last 500', second.nodes - first.nodes, 50);
});

/** Runs in the page. It digs blindly, with a hint in each game and a review of every tenth. */
async function playGames(count: number) {
  const find = (selector) => document.querySelector(selector);
  const press = (key) => dispatchEvent(new KeyboardEvent('keydown', { key }));
  const pause = () => new Promise((done) => setTimeout(done));
  const until = async (selector) => {
    while (!find(selector)) await pause();
  };
  for (let game = 1; game <= count; game++) {
    press('h');
    while (!find('[data-state=won], [data-state=lost]')) {
      find('[aria-label*=covered]')?.click();
      await pause();
    }
    if (game % 10 === 5) {
      press('r');
      await until('[type=range]');
      history.back();
      await until('.tools [role=timer]');
    }
    press('F2');
    await until('[data-state=ready]');
  }
}
