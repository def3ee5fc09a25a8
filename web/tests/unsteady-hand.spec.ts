// A simulated hand on Expert, at the smallest cells that a phone starts with. It misses the middle,
// rolls while it touches, and is loose about time. `TOUCHES=2000` gives the full figure.

import { dice } from './dice';
import { figure } from './figures';
import { expect, nextFrame, PHONE } from './fixtures';
import { centreOf, handOn, shifted } from './hand';
import { covered, test } from './harness/fixtures';

const TOUCHES = Number(process.env.TOUCHES ?? 201);
/** Standard deviations along each axis, in CSS pixels. */
const [AIM, TAP_ROLL, HOLD_WANDER] = [3, 2, 3.5];
/** Less than the time between two touches. */
const CLOCKS_DIFFER_MS = 25;

test.use({ ...PHONE, deviceScaleFactor: 1 });

test('under 0.5% of touches do something else than was meant', async ({ page, board }) => {
  test.setTimeout(60_000 + TOUCHES * 500);
  await board.show({ rows: covered(30, 16) });
  const { uniform, normal, around } = dice(20260101);
  const hand = await handOn(page);
  const off = (point, spread) => shifted(point, normal(spread), normal(spread));
  const size = (await centreOf(page, 16, 0)).y - (await centreOf(page, 15, 0)).y;
  // Columns 12 to 17 are in view however the board is panned.
  let corner = await centreOf(page, 12, 0);
  const touches = [];

  for (let count = 0; count < TOUCHES; count++) {
    const [x, y] = [12 + Math.floor(uniform() * 6), Math.floor(uniform() * 16)];
    const start = off(shifted(corner, y * size, (x - 12) * size), AIM);
    const choice = uniform();
    const kind = choice < 0.6 ? 'tap' : choice < 0.9 ? 'flag' : 'swipe';
    if (kind === 'swipe') {
      const reach = (20 + uniform() * 100) * (uniform() < 0.5 ? 1 : -1);
      await hand.swipe(start, normal(10), reach, around(250, 0.6));
      await nextFrame(page);
      corner = await centreOf(page, 12, 0);
    } else {
      const ms = kind === 'tap' ? around(90, 0.3) : 250 + around(220, 0.5);
      const end = off(start, kind === 'tap' ? TAP_ROLL : HOLD_WANDER);
      // They arrive in order, and waiting for each would cost a frame.
      await Promise.all([hand.down(start), hand.move(ms * 0.9, end), hand.lift(ms * 0.1)]);
    }
    touches.push({
      meant: kind === 'swipe' ? '' : `${kind} ${x} ${y}`,
      until: hand.now(),
      did: [],
    });
  }

  const { moves, origin } = await page.evaluate(() => ({
    moves: harness.moves,
    origin: performance.timeOrigin,
  }));
  for (const { kind, x, y, timeStamp } of moves) {
    const touch = touches.find(({ until }) => origin + timeStamp < until + CLOCKS_DIFFER_MS);
    touch.did.push(`${kind} ${x} ${y}`);
  }
  const slips = touches.filter(({ meant, did }) => String(did) !== meant);
  figure(
    `Slips in ${TOUCHES} unsteady touches on cells of ${size} px`,
    slips.length,
    Math.ceil(TOUCHES * 0.005) - 1,
  );
  expect(slips.length / TOUCHES, JSON.stringify(slips)).toBeLessThan(0.005);
});
