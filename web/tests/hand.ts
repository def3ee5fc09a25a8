// Real touch input, through Chromium's own protocol. The hand has a clock of its own, which stamps
// each event, so a hold takes no time and a busy machine turns no tap into one.

import type { Page } from '@playwright/test';

export interface Point {
  x: number;
  y: number;
}

/** The element of the cell at [x, y], counted from 0. */
export function cell(page: Page, x: number, y: number) {
  return page.locator(`[aria-rowindex="${y + 1}"] > [aria-colindex="${x + 1}"]`);
}

export async function centreOf(page: Page, x: number, y: number): Promise<Point> {
  const box = await cell(page, x, y).boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export function shifted({ x, y }: Point, right: number, down: number): Point {
  return { x: x + right, y: y + down };
}

export async function handOn(page: Page) {
  const session = await page.context().newCDPSession(page);
  let now = Date.now();
  async function send(type, afterMs: number, points: Point[] = []) {
    now += afterMs;
    const touchPoints = points.map((point, id) => ({ ...point, id }));
    await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: now / 1000 });
  }
  const hand = {
    /** The last event's stamp, as from `Date.now()`. */
    now: () => now,
    /** Each of these takes every finger that is then down. */
    down: (...points: Point[]) => send('touchStart', 30, points),
    move: (afterMs: number, ...points: Point[]) => send('touchMove', afterMs, points),
    lift: (afterMs: number) => send('touchEnd', afterMs),
    cancel: (afterMs: number) => send('touchCancel', afterMs),
    async touch(point: Point, ms = 70) {
      await hand.down(point);
      await hand.lift(ms);
    },
    async swipe(from: Point, right: number, down: number, ms = 200) {
      await hand.down(from);
      for (const share of [0.25, 0.5, 1]) {
        await hand.move(ms / 3, shifted(from, right * share, down * share));
      }
      await hand.lift(10);
    },
  };
  return hand;
}
