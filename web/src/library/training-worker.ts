// The trainer's calls in the worker. `training.ts` makes them one at a time.

import type { Row } from '../storage/database';
import { LogReader } from '../storage/learner';
import { studyGame, type Trainer } from '../wasm/mines_web_library';

/** What only the page knows. */
export interface Present {
  now: number;
  waiting: Row[];
  session: string;
}

export interface Answered {
  result: unknown;
  session: string;
  unstudied: string[];
}

let reader: LogReader | undefined;

/** Calls one of the trainer's methods, once it has caught up with the log. */
async function train(
  { now, waiting, session }: Present,
  name: keyof Trainer,
  parameters: unknown[],
): Promise<Answered> {
  reader ??= new LogReader();
  await reader.catchUp(now, waiting);
  const { trainer } = reader;
  const canAnswer = trainer.takeSession(session) || name !== 'resume';
  const result: unknown = canAnswer ? Reflect.apply(trainer[name], trainer, parameters) : undefined;
  const unstudied = trainer.unstudied();
  if (name === 'addStudy' && unstudied.length % 10 === 0) await reader.keepStudies();
  return { result, session: trainer.session(), unstudied };
}

export const trainingCalls = { train, studyGame };
