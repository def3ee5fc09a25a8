// Has the coach's page worked out, in a worker that is stopped when the page is left.

import { useEffect, useState } from 'preact/hooks';
import { Library } from '../library/client';
import { onChange } from '../storage';
import { byOrder } from '../storage/database';
import { entriesCommitted } from '../storage/keeper';
import { newestOf } from '../storage/log';
import type { PacePage } from '../wasm/mines_web_library';

/** Of the player's own games, and of the replays. */
const MOST_GAMES = 1000;
const LEFT = new Error('left');

export interface View {
  /** The last one stays until the next has come. */
  page?: PacePage | Error;
  /** How far the next has come, from 0 to 1. */
  share?: number;
}

/** Back from a moment finds the page as it was, unless the log has changed. */
let kept: { query: string; entries: number; page: PacePage } | undefined;
onChange(({ log }) => {
  if (log) kept = undefined;
});

function keptView(query: string): View | undefined {
  return kept?.query === query && kept.entries === entriesCommitted ? kept : undefined;
}

export function useView(query: string): View {
  const [view, setView] = useState<View>(keptView(query) ?? { share: 0 });
  const [changes, setChanges] = useState(0);
  useEffect(() => onChange(({ log }) => log && setChanges((count) => count + 1)), []);
  useEffect(() => {
    const known = keptView(query);
    if (known) return void setView(known);
    const worker = new Library();
    let isWanted = true;
    worker.onProgress = (share) => setView(({ page }) => ({ page, share }));
    worker.onProgress(0);
    async function work(): Promise<void> {
      const entries = entriesCommitted;
      const lines = await newestLines();
      if (!isWanted) return;
      const asked = (name: string): string => new URLSearchParams(query).get(name) ?? '';
      const page = await worker.call('pace', lines, asked('player'), asked('size'), asked('last'));
      kept = { query, entries, page };
      setView(kept);
    }
    work()
      .catch((error: Error) => isWanted && setView({ page: error }))
      .finally(() => worker.stop(LEFT));
    return () => {
      isWanted = false;
      worker.stop(LEFT);
    };
  }, [query, changes]);
  return view;
}

async function newestLines(): Promise<string[]> {
  const lists = ['all/own', 'all/replays'].map((list) => newestOf(list, MOST_GAMES));
  const rows = (await Promise.all(lists)).flat().sort(byOrder).reverse();
  return rows.map(({ line }) => String(line));
}
