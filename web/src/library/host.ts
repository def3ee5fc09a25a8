// What the library's wasm calls while it reads a file. It runs in the worker.

declare const FileReaderSync: new () => { readAsText(blob: Blob): string };

const PROGRESS_EVERY_MS = 100;
let lastTime = 0;
let toldAt = 0;

/** UTF-8, or UTF-16 after a byte-order mark. */
export function decodeFile(bytes: Uint8Array<ArrayBuffer>): string {
  return new FileReaderSync().readAsText(new Blob([bytes]));
}

export function decodeName(bytes: Uint8Array, label: string): string {
  return new TextDecoder(label).decode(bytes);
}

/** It never repeats, so that games keep their order. */
export function nextDate(): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return new Date(lastTime).toISOString();
}

export function tellProgress(share: number): void {
  if (performance.now() - toldAt < PROGRESS_EVERY_MS) return;
  toldAt = performance.now();
  postMessage({ share });
}
