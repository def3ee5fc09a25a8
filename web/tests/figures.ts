// The benchmarks print rows of a Markdown table, as the rest of `cargo xtask bench` does.

import { expect, type Page } from '@playwright/test';

export function figure(name: string, value: number, atMost?: number) {
  const limit = atMost === undefined ? '' : `at most ${atMost}${value > atMost ? ': MISSED' : ''}`;
  console.log(`| ${name} | ${value.toFixed(1)} | ${limit} |`);
  expect.soft(value, name).toBeLessThanOrEqual(atMost ?? Infinity);
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];
}

/** Gives a reader of the milliseconds that the page's thread has had of a processor. */
export async function threadTime(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find((metric) => metric.name === 'ThreadTime').value * 1000;
  };
}
