// The phone's pictures for the reading test. FOLDER has the positions that `screenshots --reading`
// drew for the handheld, and gets the same ones at phone size in `phone/`.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { nextFrame, PHONE, test } from './fixtures';
import { at, button, expectState, notes, placeOf } from './player';

const FOLDER = process.env.FOLDER;
const read = (name: string) =>
  readFileSync(join(FOLDER, name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test.use({ ...PHONE, deviceScaleFactor: 1, reducedMotion: 'reduce' });

function linkTo({ rows, start, mine_cells: mines }) {
  const [width, height] = [rows[0].length, rows.length];
  const digits = Array(Math.ceil((width * height) / 4)).fill(0);
  for (const [x, y] of mines) digits[(y * width + x) >> 2] |= 8 >> ((y * width + x) % 4);
  const hex = digits.map((digit) => digit.toString(16)).join('');
  return `./#/play?board=${width}x${height}:${start},u${hex}`;
}

/** Every cell is in the page only while the whole board shows. */
async function playUpTo(page, position) {
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(linkTo(position));
  await expectState(page, /playing|ready/);
  const moves = position.moves.map(([kind, x, y]) => [
    kind === 'flag' ? 'f' : 'Enter',
    placeOf(x, y),
  ]);
  await page.evaluate((moves) => {
    for (const [key, place] of moves) {
      const cell = document.querySelector(`[role=gridcell][aria-label^="${place},"]`);
      cell.focus();
      cell.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }));
    }
    document.activeElement.blur();
  }, moves);
  await page.setViewportSize(PHONE.viewport);
}

async function shot(page) {
  await page.evaluate(() => document.activeElement.blur());
  await page.waitForTimeout(250);
  await nextFrame(page);
  return `<img src="data:image/png;base64,${(await page.screenshot()).toString('base64')}">`;
}

async function saveSheet(page, name: string, shots: string[]) {
  await page.goto('about:blank');
  await page.setViewportSize({ width: 400 * Math.min(shots.length, 4), height: 790 });
  const style = 'body { margin: 0; font-size: 0; background: #444 } img { margin: 5px }';
  await page.setContent(
    `<meta name="viewport" content="width=device-width"><style>${style}</style>${shots.join('')}`,
  );
  await page.screenshot({ path: join(FOLDER, 'phone', `${name}.png`), fullPage: true });
}

for (const position of read('positions.txt')) {
  test(position.name, async ({ page }) => {
    await playUpTo(page, position);
    await button(page, 'Hint').tap();
    await notes(page).getByText('Press Hint again').or(button(page, 'Why')).waitFor();
    if (!(await button(page, 'Why').isVisible())) await button(page, 'Hint').tap();
    await button(page, 'Why').waitFor();
    const shots = [await shot(page)];
    await button(page, 'Why').tap();
    for (;;) {
      shots.push(await shot(page));
      if (await button(page, 'Done').isVisible()) break;
      await button(page, 'Next').tap();
    }
    await saveSheet(page, position.name, shots);
  });
}

for (const { name, lesson, boards } of read('lessons.txt')) {
  test(name, async ({ page }) => {
    await page.goto(`./#/train/${lesson}`);
    const shots = [];
    for (const moves of boards) {
      if (shots.length > 0) await button(page, 'Next').tap();
      await at(page, 'A1').waitFor();
      shots.push(await shot(page));
      for (const [kind, x, y] of moves)
        await at(page, placeOf(x, y)).press(kind === 'flag' ? 'f' : 'Enter');
      if (moves.length > 0) shots.push(await shot(page));
    }
    await saveSheet(page, name, shots);
  });
}
