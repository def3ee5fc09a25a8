// Tells a page of what it did not store itself: another tab's work, and imports.

/** With none of these, it says that another tab has opened. */
export interface Change {
  /** The settings or the game in hand. */
  state: boolean;
  /** Entries were added, so the summary has changed too. */
  log: boolean;
  /** The player has paused the game. */
  pause?: boolean;
}

const listeners = new Set<(change: Change) => void>();
const channel = 'BroadcastChannel' in globalThis ? new BroadcastChannel('proteus-mines') : null;
channel?.addEventListener('message', ({ data }: MessageEvent<Change>) => tellThisTab(data));

/** Gives the function that stops the listening. */
export function onChange(listener: (change: Change) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function tellOtherTabs(change: Change): void {
  channel?.postMessage(change);
}

export function tellThisTab(change: Change): void {
  for (const listener of listeners) listener(change);
}
