// What only Games needs of the log: its lists, the whole of it, and imports.

import { tellOtherTabs, tellThisTab } from './changes';
import { byOrder, connect, type Row, transact } from './database';
import { addNew, askToPersist, settled, unstored } from './keeper';
import { grown, rebuild } from './summary';
import { noteFailure, troubleOf } from './trouble';

/** So many rows are summed up in one go, without holding up the page. */
const FEW = 100;

/** The newest rows of a list, newest first. It reads no others. */
export async function newestOf(list: string, count: number): Promise<Row[]> {
  await settled();
  const stored = await transact('readonly', async (tx) => {
    const range = IDBKeyRange.bound([list, -Infinity], [list, Infinity]);
    const rows: Row[] = [];
    let cursor = await tx.objectStore('log').index('lists').openCursor(range, 'prev');
    for (; cursor && rows.length < count; cursor = await cursor.continue()) rows.push(cursor.value);
    return rows;
  }).catch(noteFailure);
  const waiting = [...unstored.values()].filter((row) => row.lists.some(([name]) => name === list));
  return merged(stored ?? [], waiting)
    .reverse()
    .slice(0, count);
}

/** Oldest first, and readable or not. Without `isWhole`, only those that wait in memory. */
export async function allLines(): Promise<{ lines: string[]; isWhole: boolean }> {
  await settled();
  const stored = await transact('readonly', (tx) => tx.objectStore('log').getAll()).catch(
    noteFailure,
  );
  const rows = merged(stored ?? [], [...unstored.values()]);
  // A damaged row is given as it is found, on one line.
  const lines = rows.map((row) => (typeof row.line === 'string' ? row.line : JSON.stringify(row)));
  return { lines, isWhole: stored !== undefined };
}

function merged(stored: Row[], waiting: Row[]): Row[] {
  return [...new Map([...waiting, ...stored].map((row) => [row.key, row])).values()].sort(byOrder);
}

/** Adds all the rows whose keys are new and gives them, or adds none and gives nothing. */
export async function importRows(
  found: Row[],
  onProgress: (share: number) => void,
): Promise<Row[] | undefined> {
  await settled();
  // Of two with one key, the first stays.
  const distinct = new Map(found.toReversed().map((row) => [row.key, row]));
  const rows = [...distinct.values()].filter(({ key }) => !unstored.has(key));
  if (rows.length === 0) return [];
  const hasStorage = await connect().catch(noteFailure);
  const added = hasStorage ? await store(rows, onProgress) : keepInMemory(rows);
  if (added?.length) tellThisTab({ state: false, log: true });
  return added;
}

async function store(rows: Row[], onProgress: (share: number) => void): Promise<Row[] | undefined> {
  let isSummedUp = false;
  const added = await transact(
    'readwrite',
    async (tx) => {
      const newest = await tx.objectStore('log').index('order').openKeyCursor(null, 'prev');
      const newestTime = newest?.key[0] ?? -Infinity;
      const added = await addNew(tx, rows);
      // Streaks depend on the order, so rows that are not the newest mean starting over.
      const kept = tx.objectStore('kept');
      const canGrow = added.length <= FEW && added.every(({ time }) => time > newestTime);
      const summary = canGrow ? grown(await kept.get('summary'), added) : undefined;
      await (summary === undefined ? kept.delete('summary') : kept.put(summary, 'summary'));
      isSummedUp = summary !== undefined;
      return added;
    },
    'strict',
  ).catch((error: unknown) => void troubleOf(error));
  if (!added?.length) return added;
  askToPersist();
  if (!isSummedUp) await rebuild((done, all) => onProgress(done / all)).catch(noteFailure);
  tellOtherTabs({ state: false, log: true });
  return added;
}

function keepInMemory(rows: Row[]): Row[] {
  for (const row of rows) unstored.set(row.key, row);
  return rows;
}
