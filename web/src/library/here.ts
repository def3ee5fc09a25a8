// The library's wasm on the page's own thread, for what must answer within a frame.

import { DownloadError } from '../shell/fault';
import loadLibrary from '../wasm/mines_web_library';

let loading: Promise<unknown> | undefined;

/** Once it has resolved, anything in '../wasm/mines_web_library' but `readFile` can be called. */
export async function loadLibraryHere(): Promise<void> {
  loading ??= loadLibrary().catch((cause: unknown) => {
    loading = undefined;
    throw new DownloadError(cause);
  });
  await loading;
}
