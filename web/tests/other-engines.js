// One pass in an engine that Playwright cannot drive as the system ships it, by plain WebDriver:
//   xvfb-run -s '-screen 0 1440x1000x24' node tests/other-engines.js firefox|webkit
// It needs geckodriver or WebKitWebDriver on PATH, and leaves its screenshots in target/.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { preview } from 'vite';

const PORT = 8138;
const engine = process.argv[2];
const program = { firefox: 'geckodriver', webkit: 'WebKitWebDriver' }[engine];
assert(program, 'name an engine: firefox or webkit');

let base = `http://127.0.0.1:${PORT}/session`;

async function send(path, body, method = body ? 'POST' : 'GET') {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(base + path, { method, headers, body: JSON.stringify(body) });
  const { value } = await response.json();
  assert(response.ok, `${path}: ${value?.message}`);
  return value;
}

async function patiently(attempt) {
  for (let tries = 0; tries < 150; tries++) {
    try {
      return await attempt();
    } catch {
      await sleep(200);
    }
  }
  return attempt();
}

const run = (script) => send('/execute/sync', { script, args: [] });
const find = (value) => patiently(() => send('/element', { using: 'xpath', value }));
const cell = (name) => `//*[@role="gridcell"][starts-with(@aria-label, "${name}")]`;
const control = (name) => `//*[self::button or self::a][normalize-space()="${name}"]`;

async function click(path, button = 0) {
  const actions = [
    { type: 'pointerMove', origin: await find(path), x: 0, y: 0 },
    { type: 'pointerDown', button },
    { type: 'pointerUp', button },
  ];
  await send('/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
}

async function shot(name) {
  await sleep(1000);
  const picture = new URL(`../../target/${engine}-${name}.png`, import.meta.url);
  writeFileSync(picture, Buffer.from(await send('/screenshot'), 'base64'));
}

async function pass(url) {
  await send('/url', { url: `${url}#/play?size=easy&number=7` });
  await click(cell('B5, covered, start here'));
  await find('//*[@data-state="playing"]');
  await click(cell('C1, covered'), 2);
  await find(cell('C1, flagged'));
  await sleep(1000);
  await send('/refresh', {});
  await find(cell('C1, flagged'));
  await click(control('Odds'));
  await find('//*[contains(@aria-label, "%")]');
  await shot('odds');
  while (!(await run('return document.querySelector("[data-state=won]") !== null'))) {
    await click('//*[contains(@aria-label, "covered, 0%")]');
    await sleep(300);
  }
  await click(control('Review'));
  await find('//input[@type="range"]');
  await shot('review');

  await send('/url', { url: `${url}#/train/all-mines` });
  await click(control('Skip'));
  await click(control('Hint'));
  await shot('lesson');
  await click(`${cell('')}[contains(@aria-label, "covered")]`);
  await find('//h2[starts-with(., "Not")]');

  await click(control('Games'));
  await find('//ol[@aria-label="History"]');
  await shot('games');
  await run(`const { createObjectURL } = URL;
    URL.createObjectURL = (file) => createObjectURL(window.exported = file);`);
  await click(control('Export'));
  const text = await patiently(() => run('return window.exported.text()'));
  const [, game, attempt] = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  assert.deepEqual([game.outcome, game.id], ['won', '7x7:1,4,u3d8c082100008']);
  assert.equal(attempt.type, 'attempt');
}

const root = fileURLToPath(new URL('..', import.meta.url));
const site = await preview({ root, preview: { host: '127.0.0.1', port: 0 } });
const driver = spawn(program, [`--port=${PORT}`], { stdio: 'ignore' });
try {
  await patiently(() => fetch(`http://127.0.0.1:${PORT}/status`));
  const { sessionId, capabilities } = await send('', { capabilities: {} });
  base += `/${sessionId}`;
  try {
    await pass(site.resolvedUrls.local[0]);
    console.log(`${capabilities.browserName} ${capabilities.browserVersion} passed.`);
  } finally {
    await shot('last');
    await send('', undefined, 'DELETE');
  }
} finally {
  driver.kill();
  await site.close();
}
