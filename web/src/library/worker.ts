// The worker: it runs the library's wasm, one call at a time.

import loadLibrary, * as library from '../wasm/mines_web_library';
import { trainingCalls } from './training-worker';

export interface Request {
  id: number;
  name: keyof Calls;
  parameters: unknown[];
}

export type Reply =
  | { id: number; result: unknown }
  | { id: number; error: string; name: string; isDownload: boolean }
  | { share: number };

const calls = {
  overview: library.overview,
  gameRows: (lines: string[]) => lines.flatMap((line) => library.gameRow(line) ?? []),
  writeReplay: library.writeReplay,
  exportHeader: library.exportHeader,
  partialExportText: library.partialExportText,
  report: library.report,
  pace: library.pace,
  studyPosition: library.studyPosition,
  explainPosition: library.explainPosition,
  daily: library.daily,
  dailyResult: library.dailyResult,
  readFile,
  ...trainingCalls,
};

export type Calls = typeof calls;

async function readFile(file: File): Promise<library.Contents> {
  const bytesOf = (blob: Blob): Promise<Uint8Array | undefined> =>
    blob.arrayBuffer().then(
      (buffer) => new Uint8Array(buffer),
      () => undefined,
    );
  const head = await bytesOf(file.slice(0, library.headBytes()));
  const refusal = head && library.refusal(file.name, head, file.size);
  const bytes = refusal ? undefined : await bytesOf(file);
  if (bytes) return library.readFile(file.name, bytes);
  const problems = [refusal ?? library.unreadableText(file.name)];
  return { entries: [], boards: [], problems, notes: [], is_single: false };
}

const loading = loadLibrary();
// The first call reports a failure.
loading.catch(() => undefined);

addEventListener('message', async ({ data: { id, name, parameters } }: MessageEvent<Request>) => {
  let isDownload = true;
  try {
    await loading;
    isDownload = false;
    const result: unknown = await Reflect.apply(calls[name], undefined, parameters);
    postMessage({ id, result } satisfies Reply);
  } catch (thrown) {
    const { message, name } = thrown instanceof Error ? thrown : new Error(String(thrown));
    postMessage({ id, error: message, name, isDownload } satisfies Reply);
  }
});
