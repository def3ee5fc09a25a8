// Calls into the worker, which is fetched at the first one.

import { DownloadError } from '../shell/fault';
import type { Calls, Reply, Request } from './worker';

interface Waiting {
  resolve: (result: never) => void;
  reject: (error: Error) => void;
}

export class Library {
  #worker: Worker | undefined;
  #waiting = new Map<number, Waiting>();
  #lastId = 0;
  /** Told how much of a long file has been read. */
  onProgress?: (share: number) => void;

  call<Name extends keyof Calls>(
    name: Name,
    ...parameters: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#worker ??= this.#start();
      this.#waiting.set(id, { resolve, reject });
      this.#worker.postMessage({ id, name, parameters } satisfies Request);
    });
  }

  /** Ends the work at once. The next call starts another worker. */
  stop(reason: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }

  #start(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = () => this.stop(new DownloadError('The worker did not start.'));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#take(data);
    return worker;
  }

  #take(reply: Reply): void {
    if ('share' in reply) {
      this.onProgress?.(reply.share);
    } else if ('result' in reply) {
      this.#waiting.get(reply.id)?.resolve(reply.result as never);
      this.#waiting.delete(reply.id);
    } else {
      // After a panic its memory cannot be trusted, and a failed download needs another try.
      const error = Object.assign(new Error(reply.error), { name: reply.name });
      this.stop(reply.isDownload ? new DownloadError(error) : error);
    }
  }
}

/** For short calls. An import has a worker of its own, so that it can be cancelled. */
export const library = new Library();
