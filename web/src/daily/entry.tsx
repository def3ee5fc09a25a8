import type { VNode } from 'preact';
import { today, useDay } from './day';

/** Train must open at once, however long the log is. */
const MOST_GAMES = 100;

/** A row of Train's list. */
export function DailyEntry(): VNode {
  const day = useDay(today(), MOST_GAMES);
  const detail = day instanceof Error ? undefined : (day?.result?.text ?? day?.daily?.title);
  return (
    <li>
      <a href="#/train/daily">
        Daily board <small class="end">{detail}</small>
      </a>
    </li>
  );
}
