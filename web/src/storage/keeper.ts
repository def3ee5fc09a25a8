// Reads and writes the state, and appends to the log. Nothing here rejects, short of a panic:
// what cannot be stored waits in memory, and goes with the next write.

import { type Changes, checkState, labelOf, Trouble } from '../wasm/mines_web_game';
import { tellOtherTabs } from './changes';
import { type Row, rowOf, type StoredState, type Transaction, transact } from './database';
import { emptySummary, grown, rebuild } from './summary';
import { noteFailure, setTrouble } from './trouble';

export interface Loaded {
  /** Text that Rust can decode, or nothing on a first visit. */
  state: string | undefined;
  /** Always text that Rust can decode. */
  summary: string;
}

/** After `conflict` the entries are stored but the state is not: `load` the other tab's. */
export type Outcome = 'stored' | 'conflict' | 'in-memory';

const HOUR_MS = 3_600_000;

/** The entries that are not stored yet. */
export const unstored = new Map<string, Row>();
/** The state as this tab last read or wrote it. */
let known: StoredState = { revision: 0, text: '' };
/** Why the stored state could not be read. */
let unreadable: Trouble | undefined;
let unstoredState: string | undefined;
/** Whether that differs from the stored state by more than the clock. */
let isANewRevision = false;
let storedSummary: string | undefined;
let queue: Promise<unknown> = Promise.resolve();
/** A write that has not begun, which later commits join. */
let nextWrite: Promise<Outcome> | undefined;
let commits = 0;
/** By this tab, which `onChange` does not tell of. */
export let entriesCommitted = 0;
let hasAskedToPersist = false;
let lastTime = 0;

function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = queue.then(job);
  queue = result.catch(() => undefined);
  return result;
}

/** Waits for the writes that have been asked for. */
export async function settled(): Promise<void> {
  await queue;
}

/** The date for an entry. It rises, so that entries keep their order, unless the clock is set well back. */
export function now(): string {
  const clock = Date.now();
  lastTime = clock < lastTime - HOUR_MS ? clock : Math.max(clock, lastTime + 1);
  return new Date(lastTime).toISOString();
}

/** Take up the result at once: later commits are taken to follow from it. */
export async function load(): Promise<Loaded> {
  for (;;) {
    const reading = inTurn(async () => ({
      stored: await readState().catch(noteFailure),
      summary: await readSummary(),
    }));
    const commitsBefore = commits;
    const { stored, summary } = await reading;
    // A move that was made meanwhile must not be undone by what was read before it.
    if (commits !== commitsBefore) continue;
    if (stored?.text) takeUp(stored);
    return { state: unstoredState ?? (known.text || undefined), summary };
  }
}

async function readState(): Promise<StoredState> {
  return asState(await transact('readonly', (tx) => tx.objectStore('kept').get('state')));
}

function asState(value: unknown): StoredState {
  if (value === undefined) return { revision: 0, text: '' };
  const { revision, text } = Object(value);
  return { revision: Number(revision) || 0, text: String(text) || '?' };
}

function takeUp({ revision, text }: StoredState): void {
  if (revision !== known.revision) unstoredState = undefined;
  unreadable = checkState(text);
  known = { revision, text: unreadable === undefined ? text : '' };
  if (unreadable !== undefined) setTrouble('state', unreadable);
}

/** The summary of all entries, stored or not. */
export async function readSummary(): Promise<string> {
  try {
    const stored = await transact('readonly', (tx) => tx.objectStore('kept').get('summary'));
    storedSummary = grown(stored, []) ?? (await rebuild());
  } catch (error) {
    noteFailure(error);
  }
  storedSummary ??= emptySummary();
  return grown(storedSummary, [...unstored.values()]) ?? storedSummary;
}

/** Stores the state and appends the entries, in one transaction. */
export function commit({
  state,
  entries = [],
  is_the_clock: isTheClock,
}: Partial<Changes>): Promise<Outcome> {
  for (const line of entries) {
    const label = labelOf(line);
    if (!label) throw new Error(`An entry that was just written cannot be read: ${line}`);
    const row = rowOf(line, label.key, label.date, label.lists);
    label.free();
    if (!unstored.has(row.key)) unstored.set(row.key, row);
  }
  if (state) isANewRevision = !isTheClock || (isANewRevision && unstoredState !== undefined);
  unstoredState = state ?? unstoredState;
  commits++;
  entriesCommitted += entries.length;
  nextWrite ??= inTurn(write);
  return nextWrite;
}

async function write(): Promise<Outcome> {
  nextWrite = undefined;
  if (unstoredState === known.text) unstoredState = undefined;
  const text = unreadable === Trouble.NewerState ? undefined : unstoredState;
  const rows = [...unstored.values()];
  if (text === undefined && rows.length === 0) return 'stored';
  // The clock alone keeps the revision, so that it never makes another tab's move too late.
  const revision = known.revision + Number(isANewRevision);
  const written = await transact(
    'readwrite',
    async (tx) => ({
      hasState: text !== undefined && (await putState(tx, { revision, text })),
      summary: rows.length > 0 ? await append(tx, rows) : undefined,
    }),
    // A result must outlast a flat battery. A move need not wait for the disk.
    rows.length > 0 ? 'strict' : 'relaxed',
  ).catch(noteFailure);
  if (!written) return 'in-memory';

  setTrouble('failure', undefined);
  for (const { key } of rows) unstored.delete(key);
  storedSummary = written.summary ?? storedSummary;
  if (text !== undefined && written.hasState) {
    known = { revision, text };
    unreadable = undefined;
    if (unstoredState === text) unstoredState = undefined;
  }
  if (rows.some(({ lists }) => lists.length > 0)) askToPersist();
  if (written.hasState || rows.length > 0) {
    tellOtherTabs({ state: written.hasState, log: rows.length > 0 });
  }
  return text !== undefined && !written.hasState ? 'conflict' : 'stored';
}

/** Says whether it did, which it does only over the state that this tab knows. */
async function putState(tx: Transaction<'readwrite'>, state: StoredState): Promise<boolean> {
  const kept = tx.objectStore('kept');
  const old = await kept.get('state');
  // If the site's data was cleared, there is nobody's work to overwrite.
  if (old !== undefined && asState(old).revision !== known.revision) return false;
  if (old !== undefined && unreadable === Trouble.DamagedState) {
    await kept.put(old, `damaged state ${now()}`);
  }
  await kept.put(state, 'state');
  return true;
}

/** Gives the grown summary. One that cannot be grown is removed, and rebuilt when it is read. */
async function append(tx: Transaction<'readwrite'>, rows: Row[]): Promise<string | undefined> {
  const kept = tx.objectStore('kept');
  const summary = grown(await kept.get('summary'), await addNew(tx, rows));
  await (summary === undefined ? kept.delete('summary') : kept.put(summary, 'summary'));
  return summary;
}

/** Adds the rows whose keys are new, and gives them. No two may share a key. */
export async function addNew(tx: Transaction<'readwrite'>, rows: Row[]): Promise<Row[]> {
  const log = tx.objectStore('log');
  const found = await Promise.all(rows.map(({ key }) => log.getKey(key)));
  const fresh = rows.filter((_, place) => found[place] === undefined);
  await Promise.all(fresh.map((row) => log.add(row)));
  return fresh;
}

/** Safari erases a site that has not been visited for a week, unless it is asked not to. */
export function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => undefined);
}

/** An entry's line, or nothing if there is none with that key. */
export async function loadEntry(key: string): Promise<string | undefined> {
  await settled();
  const read = transact('readonly', (tx) => tx.objectStore('log').get(key));
  const row = (await read.catch(noteFailure)) ?? unstored.get(key);
  return row && String(row.line);
}
