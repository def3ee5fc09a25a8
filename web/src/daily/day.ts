// A day's board, and the first go at it, which the log knows.

import { useEffect, useState } from 'preact/hooks';
import { library } from '../library/client';
import { onChange } from '../storage';
import { newestOf } from '../storage/log';
import type { Daily, DailyResult } from '../wasm/mines_web_library';

/** The first time zone to begin a day is this far ahead of UTC. */
const FIRST_ZONE_MINUTES = 14 * 60;

export interface Day {
  /** Missing if the date is no date. */
  daily?: Daily;
  result?: DailyResult;
}

function dateAt(minutesAhead: number): string {
  return new Date(Date.now() + minutesAhead * 60_000).toISOString().slice(0, 10);
}

export function today(): string {
  return dateAt(-new Date().getTimezoneOffset());
}

async function read(date: string, mostGames: number): Promise<Day> {
  const daily = await library.call('daily', date, dateAt(FIRST_ZONE_MINUTES));
  if (!daily) return {};
  const rows = await newestOf(daily.list, mostGames);
  const lines = rows.map(({ line }) => String(line)).filter((it) => it.includes(`${daily.number}`));
  const address = location.origin + location.pathname;
  return { daily, result: await library.call('dailyResult', date, lines.reverse(), address) };
}

/** Kept up to date with other tabs. It looks among the newest `mostGames` of the board's list. */
export function useDay(date: string, mostGames = Infinity): Day | Error | undefined {
  const [day, setDay] = useState<Day | Error>();
  useEffect(() => {
    const refresh = (): void => void read(date, mostGames).then(setDay, setDay);
    refresh();
    return onChange(({ log }) => log && refresh());
  }, [date, mostGames]);
  return day;
}
