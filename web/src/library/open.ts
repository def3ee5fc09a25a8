// Opens files: reads them all in a worker, and only then stores anything. Games shows the status.

import { showFault } from '../shell/fault';
import { go, replace } from '../shell/router';
import { rowOf } from '../storage/database';
import { importRows } from '../storage/log';
import type { Contents, Found, FoundBoard } from '../wasm/mines_web_library';
import { Library, library } from './client';

export type Status =
  | { stage: 'reading'; name: string; share: number; cancel: () => void }
  | { stage: 'storing'; share: number }
  | ({ stage: 'done' } & Outcome);

export interface Outcome {
  text: string;
  isProblem: boolean;
  /** Problems first, and then notes. */
  lines: string[];
  boards: FoundBoard[];
  /** Adds what could be read of the files that have a problem. */
  offer?: { label: string; accept: () => void };
}

/** A lone board or replay that opens sooner than this never passes through Games. */
const SHOW_PROGRESS_AFTER_MS = 1500;
/** After so many entries, Train would be slow to open the next time. */
const MANY = 1000;
const CANCELLED = new Error('cancelled');

export let status: Status | undefined;
export const watchers = new Set<(status: Status | undefined) => void>();
let queue = Promise.resolve();

export function setStatus(next: Status | undefined): void {
  status = next;
  for (const watcher of watchers) watcher(next);
}

export function boardLink(id: string): string {
  return `#/play?board=${id}`;
}

/** With `click`, it opens just before that click of the game's replay. */
export function reviewLink(key: string, click?: number): string {
  return `#/games/review/${key}${click === undefined ? '' : `?click=${click}`}`;
}

/** Files that come while others are being read wait their turn. */
export function openFiles(files: File[]): void {
  inTurn(async () => {
    const timer = setTimeout(showGames, SHOW_PROGRESS_AFTER_MS);
    const read = await readAll(files).finally(() => clearTimeout(timer));
    const [lone] = read.length === 1 && read[0]?.is_single ? read : [];
    const position = read.length === 1 ? read[0]?.position : undefined;
    if (position && (!lone || location.hash.startsWith('#/analyse'))) {
      setStatus(undefined);
      go(position);
    } else if (lone?.boards[0]) {
      setStatus(undefined);
      go(boardLink(lone.boards[0].id));
    } else {
      await keep(read, lone?.entries[0]);
    }
  });
}

function inTurn(job: () => Promise<void>): void {
  queue = queue.then(job).catch((error: unknown) => {
    setStatus(undefined);
    if (error !== CANCELLED) showFault(error);
  });
}

function showGames(query = ''): void {
  if (!/^#\/games(\?|$)/.test(location.hash)) go(`#/games${query}`);
  else if (query) replace(`#/games${query}`);
}

async function readAll(files: File[]): Promise<Contents[]> {
  const reader = new Library();
  const cancel = (): void => reader.stop(CANCELLED);
  const read: Contents[] = [];
  try {
    for (const file of files) {
      reader.onProgress = (part) => {
        const share = (read.length + part) / files.length;
        setStatus({ stage: 'reading', name: file.name, share, cancel });
      };
      reader.onProgress(0);
      read.push(await reader.call('readFile', file));
    }
    return read;
  } finally {
    // A wasm's memory never shrinks, so the worker goes with it.
    cancel();
  }
}

/** A file with a problem changes nothing, until the player asks for the rest of it. */
async function keep(read: Contents[], toReview?: Found): Promise<void> {
  const sound = read.filter((file) => file.problems.length === 0);
  const entries = sound.flatMap((file) => file.entries);
  const heldBack = read.filter((file) => file.problems.length > 0 && file.entries.length > 0);
  const rows = entries.map(({ line, key, date, lists }) => rowOf(line, key, date, lists));
  setStatus({ stage: 'storing', share: 0 });
  const stored = await importRows(rows, (share) => setStatus({ stage: 'storing', share }));
  if (stored && toReview) {
    setStatus(undefined);
    go(reviewLink(toReview.key));
    return;
  }
  if (stored && stored.length > MANY) await (await import('./training')).trainer.catchUp();
  const kinds = new Map(entries.map(({ key, kind }) => [key, kind]));
  const added = (stored ?? []).flatMap(({ key }) => kinds.get(key) ?? []);
  const problems = read.flatMap((file) => file.problems);
  const boards = read.flatMap((file) => file.boards);
  const { text, offer } = await library.call('report', {
    added,
    known: entries.length - added.length,
    boards: boards.length,
    has_problems: problems.length > 0,
    held_back: heldBack.reduce((count, file) => count + file.entries.length, 0),
    was_refused: !stored,
  });
  const rest = heldBack.map((file) => ({ ...file, problems: [], boards: [] }));
  setStatus({
    stage: 'done',
    text,
    isProblem: problems.length > 0 || !stored,
    lines: [...problems, ...new Set(sound.flatMap((file) => file.notes))],
    boards,
    offer: offer ? { label: offer, accept: () => inTurn(() => keep(rest)) } : undefined,
  });
  const areReplays = entries.length > 0 && entries.every(({ kind }) => kind === 'replay');
  showGames(areReplays && stored ? '?show=replays' : '');
}
