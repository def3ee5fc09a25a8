// The summary is a cache of the log. Rust works it out; this file feeds it the lines.

import { Summing } from '../wasm/mines_web_game';
import { byOrder, type Row, transact } from './database';

/** Few enough that the page stays responsive between two reads. */
const ROWS_AT_A_TIME = 50;

/** Nothing if what is stored is no summary that this version can add to. */
export function grown(stored: unknown, rows: Row[]): string | undefined {
  const summing = typeof stored === 'string' ? Summing.decode(stored) : undefined;
  if (!summing) return undefined;
  for (const row of rows.toSorted(byOrder)) summing.add(row.line);
  return finish(summing);
}

export function emptySummary(): string {
  return finish(new Summing());
}

function finish(summing: Summing): string {
  const text = summing.encode();
  summing.free();
  return text;
}

/** Goes through the whole log, and stores what it comes to if there is room. */
export async function rebuild(onRows?: (done: number, all: number) => void): Promise<string> {
  for (;;) {
    const all = await transact('readonly', (tx) => tx.objectStore('log').count());
    const { text, relisted } = await sumUp(all, onRows);
    const isWhole = await transact('readwrite', async (tx) => {
      // The log only grows, so its length tells whether another tab has added to it.
      if ((await tx.objectStore('log').count()) !== all) return false;
      await Promise.all(relisted.map((row) => tx.objectStore('log').put(row)));
      await tx.objectStore('kept').put(text, 'summary');
      return true;
    }).catch(() => true);
    if (isWhole) return text;
  }
}

async function sumUp(
  all: number,
  onRows?: (done: number, all: number) => void,
): Promise<{ text: string; relisted: Row[] }> {
  const summing = new Summing();
  const relisted: Row[] = [];
  let done = 0;
  for (let rows = await rowsAfter(); rows.length > 0; rows = await rowsAfter(rows.at(-1))) {
    for (const row of rows) {
      // An update may have made a row readable, or have other lists.
      const lists = summing.add(String(row.line)).map((name): [string, number] => [name, row.time]);
      if (String(lists) !== String(row.lists)) relisted.push({ ...row, lists });
    }
    done += rows.length;
    onRows?.(done, all);
  }
  // A row that has lost its time is in no order, and counts as damaged.
  for (; done < all; done++) summing.add('');
  return { text: finish(summing), relisted };
}

function rowsAfter(last?: Row): Promise<Row[]> {
  const range = last && IDBKeyRange.lowerBound([last.time, last.key], true);
  return transact('readonly', (tx) =>
    tx.objectStore('log').index('order').getAll(range, ROWS_AT_A_TIME),
  );
}
