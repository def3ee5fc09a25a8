// Takes files that are dropped or pasted anywhere. This is in the first download, so it only
// listens, and fetches the rest when something arrives.

import { DownloadError, showFault } from '../shell/fault';

export function listenForFiles(): void {
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  addEventListener('drop', (event) => take(event, [...(event.dataTransfer?.files ?? [])]));
  addEventListener('paste', (event) => {
    const isTyping = event.target instanceof Element && event.target.matches(TEXT_FIELD);
    const files = [...(event.clipboardData?.files ?? [])];
    const text = isTyping ? undefined : event.clipboardData?.getData('text').trim();
    take(event, files.length === 0 && text ? [new File([text], 'Pasted text')] : files);
  });
}

const TEXT_FIELD = 'textarea, input:not([type=radio], [type=range], [type=checkbox])';

function take(event: Event, files: File[]): void {
  if (files.length === 0) return;
  event.preventDefault();
  import('./open').then(
    ({ openFiles }) => openFiles(files),
    (cause: unknown) => showFault(new DownloadError(cause)),
  );
}
