// Fetches what Games shows: the summary and a few rows, never the whole log.

import { useEffect, useState } from 'preact/hooks';
import { library } from '../library/client';
import { onChange } from '../storage';
import { readSummary, settled } from '../storage/keeper';
import { newestOf } from '../storage/log';
import { rebuild } from '../storage/summary';
import { noteFailure } from '../storage/trouble';
import type { GameRow, List, Overview } from '../wasm/mines_web_library';

export interface View {
  overview: Overview;
  list: List;
  rows: GameRow[];
  hasMore: boolean;
}

/** The last view stays until the next has come. It follows other tabs and imports. */
export function useView(size: string, show: string, count: number): View | Error | undefined {
  const [view, setView] = useState<View | Error>();
  useEffect(() => {
    let newest = 0;
    async function refresh(): Promise<void> {
      const own = ++newest;
      const next = await fetchView(size, show, count).catch((error: Error) => error);
      if (own === newest) setView(next);
    }
    refresh();
    const stop = onChange(({ log }) => log && refresh());
    return () => {
      newest++;
      stop();
    };
  }, [size, show, count]);
  return view;
}

async function fetchView(size: string, show: string, count: number): Promise<View> {
  await settled();
  const { view, hasGaps } = await read(size, show, count);
  if (!hasGaps) return view;
  // A listed row cannot be read. Going through the log counts it, and takes it off the lists.
  await rebuild().catch(noteFailure);
  return (await read(size, show, count)).view;
}

async function read(
  size: string,
  show: string,
  count: number,
): Promise<{ view: View; hasGaps: boolean }> {
  const overview = await library.call('overview', await readSummary(), size);
  const list = overview.lists.find(({ value }) => value === show) ?? (overview.lists[0] as List);
  const found = await newestOf(`${overview.size}/${list.value}`, count + 1);
  const lines = found.slice(0, count).map(({ line }) => String(line));
  const rows = await library.call('gameRows', lines);
  const view = { overview, list, rows, hasMore: found.length > count };
  return { view, hasGaps: rows.length < lines.length };
}
