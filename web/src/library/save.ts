// Hands files to the player.

import { loadEntry } from '../storage';
import { allLines } from '../storage/log';
import { library } from './client';

/** The browser has begun the download long before this. */
const KEEP_ADDRESS_MS = 60_000;

/** Downloads a game as a replay. It rejects with an error whose message is for the player. */
export async function saveAs(key: string, extension: 'rawvf' | 'evf'): Promise<void> {
  const { name, bytes } = await library.call('writeReplay', await loadEntry(key), extension);
  download(name, [bytes]);
}

/** Downloads the whole log. It gives a warning if that lacks what is stored. */
export async function exportLog(): Promise<string | undefined> {
  const [header, { lines, isWhole }] = await Promise.all([
    library.call('exportHeader'),
    allLines(),
  ]);
  const name = `proteus-mines-${new Date().toISOString().slice(0, 10)}.jsonl`;
  download(
    name,
    [header, ...lines].map((line) => `${line}\n`),
  );
  return isWhole ? undefined : library.call('partialExportText');
}

function download(name: string, parts: BlobPart[]): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(parts, { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
}
