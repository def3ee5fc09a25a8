import { test as base, nextFrame, served } from '../fixtures';
import { HARNESS } from './build';

export function covered(width: number, height: number): string[] {
  return Array(height).fill('.'.repeat(width));
}

export const test = base.extend({
  harnessUrl: served(HARNESS),
  board: async ({ page, harnessUrl }, use) => {
    await page.goto(harnessUrl);
    await page.waitForFunction(() => window.harness);
    await use({
      grid: page.getByRole('grid', { name: 'Board' }),
      /** main.tsx says what a scene holds. */
      async show(scene) {
        await page.evaluate((scene) => harness.show(scene), scene);
        await nextFrame(page);
      },
      /** The moves since the last call, such as `tap 3 4`. */
      async moves() {
        const moves = await page.evaluate(() => harness.moves.splice(0));
        return moves.map(({ kind, x, y }) => `${kind} ${x} ${y}`);
      },
      /** The canvas's colour at a place on the page, given as in the style sheets. */
      async colourAt(point) {
        await nextFrame(page);
        return page.evaluate(({ x, y }) => {
          const canvas = document.querySelector('canvas');
          const { left, top } = canvas.getBoundingClientRect();
          const at = [x - left, y - top].map((length) => length * devicePixelRatio);
          const [red, green, blue] = canvas.getContext('2d').getImageData(...at, 1, 1).data;
          return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, '0')}`;
        }, point);
      },
    });
  },
});
