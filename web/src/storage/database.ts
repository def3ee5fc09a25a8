// The IndexedDB database, as docs/log-format.md describes it. All here may reject.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';

export interface Row {
  key: string;
  line: string;
  time: number;
  lists: [name: string, time: number][];
}

export interface StoredState {
  revision: number;
  text: string;
}

interface Schema extends DBSchema {
  log: {
    key: string;
    value: Row;
    indexes: { order: [number, string]; lists: [string, number] };
  };
  kept: { key: string; value: unknown };
}

type Stores = ('log' | 'kept')[];
export type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, Stores, Mode>;

/** Some browsers never answer, and a board must not wait for them. */
const PATIENCE_MS = 5000;

let opening: { database: Promise<IDBPDatabase<Schema>>; deadline: Promise<never> } | undefined;

export async function connect(): Promise<IDBPDatabase<Schema>> {
  opening ??= {
    database: openDB<Schema>('proteus-mines', 1, {
      upgrade(database) {
        database.createObjectStore('kept');
        const log = database.createObjectStore('log', { keyPath: 'key' });
        log.createIndex('order', ['time', 'key']);
        log.createIndex('lists', 'lists', { multiEntry: true });
      },
      // A later version in another tab wants to upgrade it.
      blocking: disconnect,
      terminated: disconnect,
    }).catch((error: unknown) => {
      opening = undefined;
      throw error;
    }),
    deadline: new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, new Error('no answer'))),
  };
  return Promise.race([opening.database, opening.deadline]);
}

function disconnect(): void {
  opening?.database.then((database) => database.close());
  opening = undefined;
}

/** Does all of `work` or none of it. It may await nothing but the database. */
export async function transact<Mode extends 'readonly' | 'readwrite', T>(
  mode: Mode,
  work: (transaction: Transaction<Mode>) => Promise<T>,
  durability: IDBTransactionDurability = 'relaxed',
): Promise<T> {
  const database = await connect();
  let transaction: Transaction<Mode>;
  try {
    transaction = database.transaction(['log', 'kept'], mode, { durability });
  } catch (error) {
    disconnect();
    throw error;
  }
  const working = work(transaction).catch((error: unknown) => {
    // If the transaction has failed by itself, its own error names the cause.
    if (transaction.error) throw transaction.error;
    transaction.abort();
    throw error;
  });
  const [result] = await Promise.all([working, transaction.done]);
  return result;
}

export function rowOf(line: string, key: string, date: string, lists: string[]): Row {
  const time = Date.parse(date) || 0;
  return { key, line, time, lists: lists.map((name) => [name, time]) };
}

/** As the index `order` has them. */
export function byOrder(one: Row, other: Row): number {
  return one.time - other.time || Number(one.key > other.key) - Number(one.key < other.key);
}
