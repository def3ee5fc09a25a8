// The trainer, as the pages see it. Each call stores its own lines before it answers.

import { DownloadError, showFault } from '../shell/fault';
import { commit, loadEntry, now, onChange } from '../storage';
import { settled, unstored } from '../storage/keeper';
import { keep, recall } from '../storage/tab';
import type {
  Answer,
  DeckView,
  Marked,
  Plan,
  SessionEnd,
  Trainer,
  TrainOverview,
  Turn,
} from '../wasm/mines_web_library';
import { Library } from './client';

type Kind = Plan['kind'];

/** A round waits this long for the newest games to be studied. */
const PATIENCE_MS = 2000;
const TELL_EVERY_MS = 500;
const DONE = new Error('done');

/** A worker of its own, so that no other page's long work holds up a puzzle. */
const worker = new Library();
const listeners = new Set<() => void>();
let queue: Promise<unknown> = Promise.resolve();
let unstudied: string[] = [];
let studying: Promise<void> | undefined;

function random(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n;
}

/** Runs once all earlier jobs have, so that each sees their lines. */
function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = queue.then(job);
  queue = result.catch(() => undefined);
  return result;
}

/** With `from`, it is of that kind's session, which is then kept as the one of `to`. */
async function call<Name extends keyof Trainer>(
  name: Name,
  parameters: Parameters<Trainer[Name]>,
  from?: string,
  to = from,
): Promise<ReturnType<Trainer[Name]>> {
  await settled();
  const session = (from && recall<string>(`session ${from}`)) || '';
  const present = { now: Date.parse(now()), waiting: [...unstored.values()], session };
  const answered = await worker.call('train', present, name, parameters);
  if (to && answered.session) {
    keep(`session ${to}`, answered.session);
    if (to !== 'misses') keep('played', to);
  }
  unstudied = answered.unstudied;
  return answered.result as ReturnType<Trainer[Name]>;
}

/** Studies the games that are new, in a worker that goes when it is done. */
function study(): Promise<void> | undefined {
  if (studying || unstudied.length === 0) return studying;
  const studier = new Library();
  const work = async (): Promise<void> => {
    let toldAt = 0;
    for (let [key] = unstudied; key !== undefined; [key] = unstudied) {
      const line = await loadEntry(key);
      const studied = async (): Promise<string> => (line ? studier.call('studyGame', line) : '');
      const text = await studied().catch((error: unknown) => {
        if (error instanceof DownloadError) throw error;
        // It must not shut the player out of Train. Without a study, this tab passes it over.
        console.warn(error);
        return '';
      });
      await inTurn(() => call('addStudy', [key, text]));
      if (unstudied.length > 0 && performance.now() - toldAt < TELL_EVERY_MS) continue;
      toldAt = performance.now();
      tell();
    }
  };
  studying = work()
    .catch(showFault)
    .finally(() => {
      studier.stop(DONE);
      studying = undefined;
    });
  return studying;
}

/** So that the mistake of a moment ago is in the deck. */
async function studyTheNewest(): Promise<void> {
  await inTurn(() => call('unstudied', []));
  const work = study();
  if (work) await Promise.race([work, new Promise((done) => setTimeout(done, PATIENCE_MS))]);
}

function tell(): void {
  for (const listener of listeners) listener();
}

async function log(write: () => Promise<string>): Promise<void> {
  await inTurn(async () => commit({ entries: [await write()] }));
  tell();
}

onChange((change) => change.log && tell());

export const trainer = {
  async overview(): Promise<TrainOverview> {
    const overview = await inTurn(() => call('overview', []));
    void study();
    return overview;
  },

  async deck(): Promise<DeckView> {
    if (!studying) await studyTheNewest();
    return inTurn(() => call('deck', []));
  },

  /** Told when the overview or the deck may have changed. Gives the function that stops it. */
  onChange(listener: () => void): () => void {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },

  /** Once its page has been `left`, it does not take the place of a later page's session. */
  async start(plan: Plan, left?: AbortSignal): Promise<Turn> {
    if (plan.kind === 'round' || plan.kind === 'card') await studyTheNewest();
    left?.throwIfAborted();
    return inTurn(() => call('start', [plan, random()], recall<string>('played'), plan.kind));
  },

  /** This tab's session of that kind, where it was left. */
  resume: (kind: Kind): Promise<Turn | undefined> => inTurn(() => call('resume', [], kind)),

  next: (kind: Kind): Promise<Turn> => inTurn(() => call('next', [], kind)),

  answer: (kind: Kind, answer: Answer): Promise<Marked> =>
    inTurn(async () => {
      const marked = await call('answer', [answer, random()], kind);
      if (marked.line) await commit({ entries: [marked.line] });
      return marked;
    }),

  end: (kind: Kind): Promise<SessionEnd> => inTurn(() => call('end', [], kind)),

  drop: (card: string, isDropped = true): Promise<void> =>
    log(() => call('dropLine', [card, isDropped, random()])),

  claim: (player: string, isMine: boolean): Promise<void> =>
    log(() => call('claimLine', [player, isMine, random()])),

  /** Brings the cache up to date after a large import, so that Train opens at once. */
  async catchUp(): Promise<void> {
    // If it fails, Train does the work when it opens, and says what is wrong.
    await inTurn(() => call('unstudied', [])).catch(() => undefined);
  },
};
