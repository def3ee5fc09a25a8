// Keeps the trainer's reading of the log up to date, and cached. It runs in the worker.
//
// The cache is of all rows up to a mark in the order of the dates. The log only grows, so if the
// mark's count and the rows after it add up to the log's length, none has come in before the mark.

import { entriesOf, Trainer } from '../wasm/mines_web_library';
import { byOrder, type Row, type Transaction, transact } from './database';

interface Mark {
  count: number;
  last?: [time: number, key: string];
}

const ROWS_AT_A_TIME = 250;
/** The cache is written once it lacks so many rows. */
const ROWS_UNCACHED = 20;

export class LogReader {
  readonly trainer = new Trainer();
  #mark: Mark | undefined;
  #uncached = 0;

  /** `waiting` are the rows that storage has refused. Without storage they are all there is. */
  async catchUp(now: number, waiting: Row[]): Promise<void> {
    const later = await this.#read(now).catch((): Row[] => []);
    const lines = [...later, ...waiting].sort(byOrder).map((row) => String(row.line));
    this.trainer.setPresent(now, lines);
    if (this.#uncached < ROWS_UNCACHED) return;
    this.#uncached = 0;
    await keep('learner', { ...this.#mark, text: this.trainer.cache() });
  }

  keepStudies(): Promise<void> {
    return keep('studies', this.trainer.studies());
  }

  /** Takes in the rows up to now, and gives those that are dated later. */
  async #read(now: number): Promise<Row[]> {
    let mark = this.#mark ?? (await this.#load());
    // The clock has been set back.
    if (mark.last && mark.last[0] > now) mark = this.#startOver();
    for (;;) {
      const isFromTheStart = !mark.last;
      const { later, lengths } = await this.#readOn(mark, now);
      const [length] = lengths;
      if (lengths.size === 1 && length !== undefined) {
        // A row that has lost its time is in no order, but is counted.
        if (isFromTheStart) mark.count = length - later.length;
        if (mark.count + later.length === length) return later;
        mark = this.#startOver();
      }
    }
  }

  /** Also gives the log's lengths: more than one if it grew meanwhile. */
  async #readOn(mark: Mark, now: number): Promise<{ later: Row[]; lengths: Set<number> }> {
    const later: Row[] = [];
    const lengths = new Set<number>();
    for (let last = mark.last, isFirst = true; ; isFirst = false) {
      const range = last && IDBKeyRange.lowerBound(last, true);
      const rows = await transact('readonly', async (tx) => {
        const rows = await tx.objectStore('log').index('order').getAll(range, ROWS_AT_A_TIME);
        if (isFirst || rows.length < ROWS_AT_A_TIME) lengths.add(await lengthOfLog(tx));
        return rows;
      });
      for (const row of rows) {
        last = [row.time, row.key];
        if (row.time > now) {
          later.push(row);
          continue;
        }
        this.trainer.add(String(row.line));
        mark.last = last;
        mark.count++;
        this.#uncached++;
      }
      if (rows.length < ROWS_AT_A_TIME) return { later, lengths };
    }
  }

  async #load(): Promise<Mark> {
    const [learner, studies] = await transact('readonly', (tx) =>
      Promise.all(['learner', 'studies'].map((name) => tx.objectStore('kept').get(name))),
    );
    this.trainer.takeStudies(String(studies));
    const { count, last, text } = Object(learner);
    const isMark = Number.isFinite(count) && Number.isFinite(last?.[0]);
    if (!isMark || !this.trainer.takeCache(String(text))) return this.#startOver();
    this.#mark = { count, last: [last[0], String(last[1])] };
    return this.#mark;
  }

  #startOver(): Mark {
    this.trainer.takeCache('');
    this.#mark = { count: 0 };
    return this.#mark;
  }
}

async function lengthOfLog(tx: Transaction<'readonly'>): Promise<number> {
  const summary = await tx.objectStore('kept').get('summary');
  return entriesOf(String(summary)) ?? tx.objectStore('log').count();
}

/** A cache that cannot be stored is only worked out again. */
async function keep(name: string, value: unknown): Promise<void> {
  await transact('readwrite', (tx) => tx.objectStore('kept').put(value, name)).catch(
    () => undefined,
  );
}
