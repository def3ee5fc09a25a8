// What the page shows when it cannot go on. It touches nothing that is stored.

import { render, type VNode } from 'preact';
import { Button } from '../ui/button';

export class DownloadError extends Error {
  constructor(cause: unknown) {
    super(messageOf(cause), { cause });
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** After a panic the wasm's memory cannot be trusted. Code that catches errors must pass it on. */
export function isPanic(error: unknown): boolean {
  const isTrap = error instanceof Error && error.name === 'RuntimeError';
  return isTrap || messageOf(error).startsWith('panicked at');
}

export function watchForPanics(): void {
  addEventListener('error', ({ error }) => isPanic(error) && showFault(error));
  addEventListener('unhandledrejection', ({ reason }) => isPanic(reason) && showFault(reason));
}

/** Replaces the whole app. Later faults follow from the first, so that one stays. */
export function showFault(error: unknown): void {
  const app = document.getElementById('app');
  if (!app) return;
  const screen = document.createElement('main');
  app.replaceWith(screen);
  render(<Fault error={error} />, screen);
  // Unmounting stops the pages' keys and timers. It waits, as this may be in mid-render.
  setTimeout(() => render(null, app));
}

export function Fault({ error }: { error: unknown }): VNode {
  const isDownload = error instanceof DownloadError;
  return (
    <div class="fault" role="alert">
      <h1>{isDownload ? 'The download failed' : 'The game has stopped'}</h1>
      <p>
        {isDownload ? 'Check your connection, then reload.' : 'Reload to go on.'} Your saved games
        are kept.
      </p>
      <Button kind="primary" onClick={() => location.reload()}>
        Reload
      </Button>
      <pre>{messageOf(error)}</pre>
    </div>
  );
}
