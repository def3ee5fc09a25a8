// Asks a worker about the position. Only the latest question is answered.

import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { noteStudied } from '../game/studied';
import { Library } from '../library/client';
import { showFault } from '../shell/fault';
import type { SketchView, Steps, Study } from '../wasm/mines_web_library';

/** An edit waits this long for its odds, so that the board does not blink. */
const BLINK_MS = 100;
/** Work on a position that has since changed is ended after this long. */
const PATIENCE_MS = 500;
const OUTDATED = new Error('outdated');

const worker = new Library();
let running: Promise<unknown> | undefined;
let latest = 0;

function noted({ screen: { picture }, tiles }: SketchView): Promise<boolean> {
  return noteStudied(picture.width, picture.height, tiles);
}

/** Whether it was this position that cost the game in hand its record. Call it before `useStudy`. */
export function useCountedAsHelp(view: SketchView): boolean {
  const [counted, setCounted] = useState<string>();
  useLayoutEffect(() => {
    void noted(view).then((isNews) => isNews && setCounted(view.link));
  }, [view.link]);
  return counted === view.link;
}

/** Gives nothing if a later question has taken its place. */
async function ask<T>(view: SketchView, call: () => Promise<T>): Promise<T | undefined> {
  const turn = ++latest;
  await noted(view);
  if (running) {
    const timer = setTimeout(() => worker.stop(OUTDATED), PATIENCE_MS);
    await running;
    clearTimeout(timer);
  }
  if (turn !== latest) return undefined;
  const answer = call().catch((error: unknown) => void (error === OUTDATED || showFault(error)));
  running = answer;
  const result = await answer;
  running = undefined;
  return turn === latest ? result : undefined;
}

export function askWhy(view: SketchView, asked?: number): Promise<Steps | undefined> {
  return ask(view, () => worker.call('explainPosition', view.link, asked));
}

/** The position's study. Until that comes, it is the last one, and then the bare position. */
export function useStudy(view: SketchView, asked?: number): { study: Study; isFresh: boolean } {
  const question = `${asked} ${view.link}`;
  const bare = { study: { screen: view.screen, lacks_the_guess: false } };
  const [known, setKnown] = useState<{ study: Study; question?: string }>(bare);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setKnown(bare), BLINK_MS);
    async function learn(withTheGuess: boolean): Promise<void> {
      const { link, painted } = view;
      const study = await ask(view, () =>
        worker.call('studyPosition', link, asked, painted, withTheGuess),
      );
      if (!study) return;
      clearTimeout(timer);
      setKnown({ study, question });
      if (study.lacks_the_guess) await learn(true);
    }
    void learn(false);
    return () => clearTimeout(timer);
  }, [question]);
  // A wasm's memory never shrinks, so the worker goes with the page.
  useEffect(
    () => () => {
      latest++;
      worker.stop(OUTDATED);
    },
    [],
  );
  return { study: known.study, isFresh: known.question === question };
}
